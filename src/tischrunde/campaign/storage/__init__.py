"""A campaign's SQLite file, its backups and its archive."""
