"""Reading and writing users' TOML files."""
