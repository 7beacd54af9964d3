"""The formats of a campaign's file, each as the SQL that leads to it from the one before."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"Tsch")
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
STEPS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE seats (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE commits (
        id INTEGER PRIMARY KEY,
        parent INTEGER REFERENCES commits,
        command_id TEXT UNIQUE,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        body TEXT NOT NULL
    );
    CREATE TABLE journal (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);
    CREATE TABLE pictures (id TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL);
    CREATE TABLE snapshots (
        commit_id INTEGER PRIMARY KEY, shape TEXT NOT NULL, world BLOB NOT NULL
    );
    """,
    """
    CREATE TABLE drafts (
        seat TEXT NOT NULL, topic TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (seat, topic)
    );
    """,
)
"""The SQL of each format, empty if only records changed. A released step never changes."""


def newest() -> int:
    return len(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    return found


def migrate(db: sqlite3.Connection, to: int) -> None:
    """Run the steps up to a format, in one transaction."""
    steps = ";".join(STEPS[format_of(db) : to])
    with db:
        db.executescript(f"BEGIN; {steps}; PRAGMA user_version = {to};")


def start_over(db: sqlite3.Connection, to: int) -> None:
    """Drop every table, and make the empty ones of that format."""
    for (table,) in db.execute(TABLES).fetchall():
        db.execute(f"DROP TABLE {table}")
    db.execute("PRAGMA user_version = 0")
    migrate(db, to)
