"""The command for map files."""
