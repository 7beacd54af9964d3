"""Skills on KERR's character sheet."""
