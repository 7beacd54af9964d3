"""Alpha's bot."""
