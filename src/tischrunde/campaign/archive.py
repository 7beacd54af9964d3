"""A campaign as one zip file that opens no seat. docs/campaigns.md describes the format."""

from __future__ import annotations

import hashlib
import json
import re
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tischrunde.campaign import schema
from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.commits import read_commit
from tischrunde.campaign.library import new_path
from tischrunde.campaign.seats import new_token
from tischrunde.campaign.store import UNREADABLE, Store, why_unreadable
from tischrunde.engine import check_name
from tischrunde.wording import Name, Refusal

MANIFEST = "manifest.json"
MEGABYTE = 1000 * 1000
MOST_BYTES = 1000 * MEGABYTE
MOST_BYTES_AT_ONCE = 32 * MEGABYTE
"""For one picture or one row, which is as much as is ever held in memory."""
MOST_ENTRIES = 10_000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")
LEFT_OUT = ("settings", "snapshots")
"""Settings hold the invitation, so the manifest names the few that travel. Snapshots are caches."""
LEADS_OUTSIDE = re.compile(r"^[/\\]|:|(^|[/\\])\.\.([/\\]|$)")
BROKEN = (*UNREADABLE, BadZipFile, zlib.error, EOFError, StopIteration, RuntimeError)


def name_of(campaign: Path) -> Name:
    try:
        with closing(Store(campaign)) as store:
            settings = store.settings()
        return Name(settings["name_de"], settings["name_en"])
    except UNREADABLE as error:
        raise why_unreadable(error) from error


def write_archive(campaign: Path, target: Path) -> None:
    """Works on a copy, so the table may be running. The target appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            copy, packed = Path(scratch) / "copy", Path(scratch) / "packed"
            with closing(Store(campaign)) as store:
                store.copy_to(copy)
            with closing(Store(copy)) as store, ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                store.check()
                _pack(store, archive)
            packed.replace(target)
    except (OSError, sqlite3.Error, ValueError, LookupError) as error:
        raise Refusal(
            "not-exported",
            "{file} could not be written ({cause}). Choose a folder that exists and has room.",
            file=str(target),
            cause=getattr(error, "strerror", None) or str(error),
        ) from error


def read_archive(source: Path, folder: Path) -> Path:
    """Add the campaign to a data folder, beside any earlier copy of it, and give its file."""
    try:
        with source.open("rb") as file:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                trial = Path(scratch) / "trial"
                with closing(Store(trial, create=True)) as store:
                    try:
                        with ZipFile(file) as archive:
                            _unpack(archive, store)
                        rules = _proven(store).ruleset.id
                    except Refusal:
                        raise
                    except (*BROKEN, OSError) as error:
                        raise _damaged() from error
                return trial.replace(new_path(folder, rules))
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            "not-imported",
            "{file} could not be imported ({cause}). Check the file's name and the data folder.",
            file=str(source),
            cause=getattr(error, "strerror", None) or str(error),
        ) from error


def _tables(store: Store) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in store.execute(query) if name not in LEFT_OUT]


def _pack(store: Store, archive: ZipFile) -> None:
    counts = {}
    for table in _tables(store):
        lines = [json.dumps(row, ensure_ascii=False) for row in _rows(store, table, archive)]
        archive.writestr(f"{table}.jsonl", "".join(f"{line}\n" for line in lines))
        counts[table] = len(lines)
    settings = store.settings()
    manifest = {
        "program": "tischrunde",
        "format": schema.newest(),
        "rules": settings["rules"],
        "name": {"de": settings["name_de"], "en": settings["name_en"]},
        "rows": counts,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=2))


def _rows(store: Store, table: str, archive: ZipFile) -> Iterator[dict[str, Any]]:
    """Bytes go into the archive as files of their own, and the row names them."""
    cursor = store.execute(f"SELECT * FROM {table} ORDER BY rowid")
    for values in cursor:
        row = {column[0]: value for column, value in zip(cursor.description, values, strict=True)}
        for column, value in row.items():
            if isinstance(value, bytes):
                name = f"{table}/{hashlib.sha256(value).hexdigest()}"
                if name not in archive.NameToInfo:
                    archive.writestr(name, value, ZIP_STORED)
                row[column] = {"file": name}
        if table == "seats":
            row["body"] = _with_token(row["body"], None)
        yield row


def _with_token(seat: str, token: str | None) -> str:
    body = {key: value for key, value in json.loads(seat).items() if key != "token"}
    return json.dumps({**body, "token": token} if token else body, ensure_ascii=False)


def _check_entries(archive: ZipFile) -> None:
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise _too_large()
    for entry in entries:
        if LEADS_OUTSIDE.search(entry.filename):
            raise Refusal(
                "archive-path",
                "The archive holds a path that leads outside it ({path}). "
                "Nothing was imported; export the campaign again.",
                path=entry.filename[:100],
            )
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _damaged()


def _unpack(archive: ZipFile, store: Store) -> None:
    _check_entries(archive)
    manifest = json.loads(_whole(archive, MANIFEST))
    if manifest["program"] != "tischrunde":
        raise _damaged()
    if manifest["format"] > schema.newest():
        raise Refusal("newer-format", "A newer Tischrunde saved this campaign. Update to open it.")
    if type(manifest["format"]) is not int or manifest["format"] < 1:
        raise _damaged()
    name = Name(**manifest["name"])
    check_name(name.de, name.en)
    settings = {"rules": manifest["rules"], "name_de": name.de, "name_en": name.en}
    with store.in_format(manifest["format"]), store.transaction():
        if sorted(manifest["rows"]) != sorted(_tables(store)):
            raise _damaged()
        for key, value in {**settings, "invitation": new_token()}.items():
            store.put_setting(key, value)
        room = MOST_BYTES
        for table, count in manifest["rows"].items():
            room = _fill(store, table, archive, room)
            if store.execute(f"SELECT count(*) FROM {table}").fetchone() != (count,):
                raise _damaged()


def _fill(store: Store, table: str, archive: ZipFile, room: int) -> int:
    """Gives the room that is left, which counts a file once for each row that names it."""
    columns = {column[1] for column in store.execute(f"PRAGMA table_info({table})")}
    with archive.open(f"{table}.jsonl") as lines:
        while line := lines.readline(MOST_BYTES_AT_ONCE + 1):
            if len(line) > MOST_BYTES_AT_ONCE:
                raise _too_large()
            row = json.loads(line)
            if not row or not row.keys() <= columns:
                raise _damaged()
            if table == "seats":
                row["body"] = _with_token(row["body"], new_token())
            values = [
                _whole(archive, v["file"]) if isinstance(v, dict) else v for v in row.values()
            ]
            room -= len(line) + sum(len(value) for value in values if isinstance(value, bytes))
            if room < 0:
                raise _too_large()
            marks = ", ".join("?" * len(row))
            store.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", *values)
    return room


def _whole(archive: ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > MOST_BYTES_AT_ONCE:
        raise _too_large()
    with archive.open(name) as file:
        return file.read(MOST_BYTES_AT_ONCE)


def _proven(store: Store) -> Campaign:
    """Read everything once, so that a fault shows now and not in the middle of an evening."""
    campaign = Campaign(store)
    for commit, parent, body in store.execute("SELECT id, parent, body FROM commits"):
        read_commit(commit, parent, body, campaign.history.codec)
    for _entry in campaign.chronicle(campaign.seats.game_master.id):
        pass
    for seat in campaign.seats:
        for _post in campaign.posts(seat.id):
            pass
    # Pictures are served under their type, and a browser would run a page or an SVG.
    types = store.execute("SELECT media_type, typeof(data) FROM pictures")
    if any(kind not in PICTURE_TYPES or stored != "blob" for kind, stored in types):
        raise _damaged()
    return campaign


def _damaged() -> Refusal:
    return Refusal(
        "archive-damaged",
        "The file is damaged or is no Tischrunde archive. Nothing was imported; "
        "export the campaign again.",
    )


def _too_large() -> Refusal:
    return Refusal(
        "archive-too-large",
        "An archive may unpack to {total} MB in {entries} files, with {single} MB for one picture "
        "or entry. This one is larger, so nothing was imported.",
        total=MOST_BYTES // MEGABYTE,
        entries=MOST_ENTRIES,
        single=MOST_BYTES_AT_ONCE // MEGABYTE,
    )
