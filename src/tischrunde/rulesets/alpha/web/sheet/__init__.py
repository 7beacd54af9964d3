"""Alpha's character sheet."""
