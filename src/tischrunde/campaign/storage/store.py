"""One campaign's SQLite file."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tischrunde.campaign.storage import schema
from tischrunde.i18n import Name, Refusal

SUFFIX = ".tischrunde"
PAGE = """
WITH RECURSIVE chain(id, parent, body) AS (
    SELECT id, parent, body FROM commits WHERE id = ?
    UNION ALL
    SELECT c.id, c.parent, c.body FROM commits c
    JOIN chain ON c.id = chain.parent AND c.id < chain.id
    LIMIT 100
) SELECT * FROM chain
"""
INVALID_JSON = """
SELECT 'commit ' || id FROM commits WHERE NOT json_valid(body)
UNION ALL SELECT 'journal entry ' || id FROM journal WHERE NOT json_valid(body)
"""
UNREADABLE = (
    *(Refusal, sqlite3.Error, ValueError, LookupError, TypeError),
    *(AssertionError, AttributeError, ArithmeticError),
)
"""What reading a damaged campaign can raise."""
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNAVAILABLE = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY),
)


def not_saved(error: Exception) -> Refusal:
    return Refusal(
        "not-saved",
        "That could not be saved, so it did not happen ({cause}). "
        "Check that the disk has room and the data folder can be written.",
        cause=getattr(error, "strerror", None) or str(error),
    )


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turn SQLite's errors for a damaged file into a refusal."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _code(error) in DAMAGE:
            raise _damaged(str(error)) from error
        raise


def why_unreadable(error: Exception) -> Refusal:
    """The refusal for one of `UNREADABLE`. A sound file on a failing disk is not "damaged"."""
    if isinstance(error, Refusal) and error.code != "malformed":
        return error
    if _code(error) in UNAVAILABLE:
        return Refusal(
            "out-of-reach",
            "The file cannot be read just now ({cause}). Check the disk, close other programs "
            "that use the file, and try again.",
            cause=str(error),
        )
    return _damaged(str(error))


def _damaged(cause: str) -> Refusal:
    return Refusal(
        "damaged",
        "The file is damaged ({cause}). It was left as it is; restore a backup on the start page.",
        cause=cause[:200],
    )


def _code(error: Exception) -> int:
    """SQLite's primary result code."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _uri(path: Path) -> str:
    """A file's URI. SQLite takes no host, so a Windows network drive's moves into the path."""
    uri = path.resolve().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


class Store:
    def __init__(self, path: Path | None, *, create: bool = False, read_only: bool = False) -> None:
        """Open a file, and update an older format. Without a path, the store lives in memory."""
        self.path = path
        self.saves = 0
        """How many transactions have succeeded since opening."""
        mode = "ro" if read_only else "rwc" if create else "rw"
        address = f"{_uri(path)}?mode={mode}" if path else ":memory:"
        self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._closed = False
        self._recalled: dict[tuple[object, ...], tuple[Any, ...]] = {}
        try:
            # A commit ends by deleting the journal, and only EXTRA waits for that to reach the
            # disk. On macOS a plain fsync leaves the data in the drive's cache.
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("PRAGMA fullfsync = ON")
            if create:
                schema.migrate(self._db, schema.newest())
            self._check_format()
            if path and not read_only and self.format < schema.newest():
                self.copy_to(path.with_name(f"{path.name}.format-{self.format}"))
                schema.migrate(self._db, schema.newest())
        except BaseException:
            self.close()
            raise

    @classmethod
    def for_reading(cls, path: Path) -> Store:
        """Open a file without updating its format, which works in a read-only folder too."""
        # Only a connection that may write can roll back the save that a crash cut short.
        with closing(sqlite3.connect(f"{_uri(path)}?mode=rw", uri=True)) as db:
            schema.format_of(db)
        return cls(path, read_only=True)

    @property
    def format(self) -> int:
        return schema.format_of(self._db)

    @property
    def _db(self) -> sqlite3.Connection:
        if self._closed:
            raise Refusal("closed", "This campaign was restored or deleted. Reload the page.")
        return self._connection

    def _check_format(self) -> None:
        if not self._value("PRAGMA page_count"):
            raise _damaged("0 bytes")
        if self._value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise Refusal("no-campaign", "The file is not a Tischrunde campaign.")
        if self.format not in range(1, schema.newest() + 1):
            raise Refusal(
                "newer-format", "A newer Tischrunde saved this campaign. Update to open it."
            )

    @contextmanager
    def in_format(self, older: int) -> Iterator[None]:
        """Let the block fill a new store in an older format, and then bring it up to date."""
        schema.start_over(self._db, older)
        yield
        schema.migrate(self._db, schema.newest())

    def check(self) -> None:
        """Read the whole file, since play alone would meet damage to an old page months later."""
        try:
            (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise _damaged(verdict.splitlines()[-1])
            if garbled := self._db.execute(INVALID_JSON).fetchone():
                raise _damaged(garbled[0])
        except UNREADABLE as error:
            raise why_unreadable(error) from error

    def close(self) -> None:
        self._closed = True
        self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with refusing_damage(), self._db:
                yield
        except sqlite3.OperationalError as error:
            raise not_saved(error) from error
        finally:
            self._recalled.clear()
        self.saves += 1

    def copy_to(self, path: Path) -> None:
        """Copy the whole file, while saves wait. `copying.copied` makes a copy during play."""
        with closing(sqlite3.connect(path)) as target:
            self._db.backup(target)

    def execute(self, statement: str, *parameters: object) -> sqlite3.Cursor:
        """Run SQL. Write inside a `transaction`."""
        with refusing_damage():
            return self._db.execute(statement, parameters)

    def recall(self, query: str, *parameters: object) -> tuple[Any, ...]:
        """The rows of a small query that every page repeats. They are kept until the next save."""
        key = query, *parameters
        if self._db.in_transaction:
            return tuple(self.execute(query, *parameters))
        if key not in self._recalled:
            self._recalled[key] = tuple(self.execute(query, *parameters))
        return self._recalled[key]

    def save(self, statement: str, *parameters: object) -> None:
        """Run one writing statement as a transaction of its own."""
        with self.transaction():
            self.execute(statement, *parameters)

    def tables(self) -> list[str]:
        return [name for (name,) in self.execute(schema.TABLES)]

    def picture(self, key: str) -> bytes | None:
        rows = self.execute("SELECT data FROM pictures WHERE id = ?", key).fetchall()
        return rows[0][0] if rows else None

    def settings(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, value FROM settings"))

    def campaign_name(self) -> Name:
        settings = self.settings()
        return Name(settings["name_de"], settings["name_en"])

    def put_setting(self, key: str, value: str) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))

    def newest_commit(self) -> int | None:
        return self._value("SELECT max(id) FROM commits")

    def highest_id(self) -> int:
        """The highest id that a commit or journal entry has had, deleted entries included."""
        journal = self._value("SELECT seq FROM sqlite_sequence WHERE name = 'journal'")
        return max(self.newest_commit() or 0, journal or 0)

    def skip_journal_past(self, used: int) -> None:
        """Make later journal ids higher. AUTOINCREMENT remembers even a deleted row's."""
        above = max(used, self.highest_id()) + 1
        self._db.execute("INSERT INTO journal VALUES (?, '{}')", (above,))
        self._db.execute("DELETE FROM journal WHERE id = ?", (above,))

    def commit_of(self, command_id: str) -> int | None:
        return self._value("SELECT id FROM commits WHERE command_id = ?", command_id)

    def chain(self, newest: int | None) -> Iterator[tuple[int, int | None, str]]:
        """Id, parent and body of a commit and of its ancestors, read a page at a time."""
        while newest is not None:
            page = self.execute(PAGE, newest).fetchall()
            if not page or (page[-1][1] or 0) >= page[-1][0]:
                raise _damaged(f"commit {newest} or its parent is missing")
            yield from page
            newest = page[-1][1]

    def has_snapshot(self, commit_id: int) -> bool:
        """Whether there is one of any shape."""
        query = "SELECT 1 FROM snapshots WHERE commit_id = ?"
        return self.execute(query, commit_id).fetchone() is not None

    def snapshot(self, commit: int, shape: str) -> bytes | None:
        query = "SELECT world FROM snapshots WHERE commit_id = ? AND shape = ?"
        row = self.execute(query, commit, shape).fetchone()
        try:
            return zlib.decompress(row[0]) if row else None
        except (zlib.error, TypeError):
            return None

    def put_snapshot(self, commit: int, shape: str, world: bytes) -> None:
        """Save a snapshot, compressed for the checksum: a changed digit would alter the game."""
        packed = zlib.compress(world, level=1)
        self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (commit, shape, packed))

    def _value(self, query: str, *parameters: str) -> int | None:
        row = self.execute(query, *parameters).fetchone()
        return row[0] if row else None
