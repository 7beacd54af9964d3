"""Copying a campaign in one pass while it is being played.

A reader of the file keeps every save waiting, and SQLite's backup API starts over after each save.
So the small tables are read at one moment, and what never changes follows in short steps.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tischrunde.campaign.storage import schema
from tischrunde.campaign.storage.store import Store, refusing_damage

ROWS_PER_STEP = {"commits": 500, "snapshots": 10}
"""The tables that are only added to."""


@dataclass(frozen=True)
class StoredPicture:
    id: str
    media_type: str
    size: int


@dataclass(frozen=True)
class Copy:
    """The campaign at one moment. The pictures' bytes are still in the `original`."""

    store: Store
    pictures: list[StoredPicture]
    original: Store


@contextmanager
def copied(campaign: Path, target: Path) -> Iterator[Copy]:
    """Write all but the pictures to a new file, check it, and bring it to today's format."""
    with refusing_damage(), closing(Store.for_reading(campaign)) as original:
        with closing(sqlite3.connect(target)) as db:
            schema.migrate(db, original.format)
        original.execute("ATTACH ? AS copy", str(target))
        original.execute("PRAGMA copy.journal_mode = MEMORY")
        original.execute("PRAGMA copy.synchronous = OFF")
        pictures = _copy_rows(original)
        original.execute("DETACH copy")
        with closing(Store(target)) as store:
            store.check()
            yield Copy(store, pictures, original)


def _copy_rows(store: Store) -> list[StoredPicture]:
    store.execute("BEGIN")
    for table in store.tables():
        if table not in (*ROWS_PER_STEP, "pictures"):
            store.execute(f"INSERT INTO copy.{table} SELECT * FROM main.{table} ORDER BY rowid")
    store.execute("DELETE FROM copy.sqlite_sequence")
    store.execute("INSERT INTO copy.sqlite_sequence SELECT * FROM main.sqlite_sequence")
    listed = store.execute("SELECT id, media_type, length(data) FROM main.pictures ORDER BY rowid")
    pictures = [StoredPicture(*row) for row in listed]
    ends = {table: _last_row(store, f"main.{table}") for table in ROWS_PER_STEP}
    store.execute("COMMIT")
    for table, count in ROWS_PER_STEP.items():
        step = f"""
            INSERT INTO copy.{table} SELECT * FROM main.{table}
            WHERE rowid > ? AND rowid <= ? ORDER BY rowid LIMIT {count}
        """
        added = count
        while added == count:
            added = store.execute(step, _last_row(store, f"copy.{table}"), ends[table]).rowcount
            store.execute("COMMIT")
    return pictures


def _last_row(store: Store, table: str) -> int:
    return store.execute(f"SELECT max(rowid) FROM {table}").fetchall()[0][0] or 0
