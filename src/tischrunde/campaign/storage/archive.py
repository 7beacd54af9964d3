"""A campaign as one zip file without its tokens. See docs/game-masters/campaigns.md."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.chronicle.remarks import stored_remarks
from tischrunde.campaign.history.commits import read_commit
from tischrunde.campaign.library import new_path
from tischrunde.campaign.seats.seat import new_token
from tischrunde.campaign.storage import schema
from tischrunde.campaign.storage.copying import Copy, copied
from tischrunde.campaign.storage.dates import import_settings
from tischrunde.campaign.storage.disk import move_into_place, scratch_folder
from tischrunde.campaign.storage.store import UNREADABLE, Store, why_unreadable
from tischrunde.engine import check_name
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.files.zip_contents import DAMAGE, MEGABYTE, ZipContents, ZipLimits

MANIFEST = "manifest.json"
MAX_BYTES = 1000 * MEGABYTE
"""How much larger than itself an archive may become. Pictures are not packed, so all fit."""
MAX_BYTES_AT_ONCE = 32 * MEGABYTE
"""The same for one picture or one row, which is as much as is ever held in memory."""
BYTES_PER_SYNC = 4 * MEGABYTE
"""How often an export syncs. One sync at its end would keep the table's next save waiting."""
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")
LEFT_OUT = ("settings", "snapshots")
"""Tables that are not exported. Settings hold the invitation, and snapshots are caches."""
BROKEN = (*UNREADABLE, *DAMAGE, StopIteration)


def name_of(campaign: Path) -> Name:
    try:
        with closing(Store.for_reading(campaign)) as store:
            return store.campaign_name()
    except UNREADABLE as error:
        raise why_unreadable(error) from error


def write_archive(campaign: Path, target: Path) -> None:
    """Export a campaign, which may be in play. The target appears whole or not at all."""
    try:
        with scratch_folder(target.parent) as scratch:
            with (
                copied(campaign, scratch / "copy") as copy,
                (packed := scratch / "packed").open("wb") as file,
                ZipFile(file, "w", ZIP_DEFLATED) as archive,
            ):
                _pack(copy, archive, file)
            move_into_place(packed, target)
    except (OSError, sqlite3.Error, ValueError, LookupError) as error:
        raise Refusal(
            "not-exported",
            "{file} could not be written ({cause}). Choose a folder that exists and has room.",
            file=str(target),
            cause=getattr(error, "strerror", None) or str(error),
        ) from error


def read_archive(source: Path, folder: Path) -> Path:
    """Import a campaign into a data folder, beside any earlier copy, and return its file."""
    try:
        with source.open("rb") as file:
            folder.mkdir(parents=True, exist_ok=True)
            with scratch_folder(folder) as scratch:
                trial = scratch / "trial"
                with closing(Store(trial, create=True)) as store:
                    try:
                        with ZipFile(file) as archive:
                            _unpack(_contents(archive, source.stat().st_size), store)
                        rules = _verified(store).ruleset.id
                    except Refusal:
                        raise
                    except BROKEN as error:
                        raise _damaged() from error
                return move_into_place(trial, new_path(folder, rules))
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            "not-imported",
            "{file} could not be imported ({cause}). Check the file's name and the data folder.",
            file=str(source),
            cause=getattr(error, "strerror", None) or str(error),
        ) from error


def _tables(store: Store) -> list[str]:
    return [name for name in store.tables() if name not in LEFT_OUT]


def _pack(copy: Copy, archive: ZipFile, file: BinaryIO) -> None:
    store, counts, room = copy.store, {}, MAX_BYTES
    for table in _tables(store):
        rows = _picture_rows(copy, archive, file) if table == "pictures" else _rows(store, table)
        lines = [f"{json.dumps(row, ensure_ascii=False)}\n".encode() for row in rows]
        # What would unpack to more than an import allows is not packed.
        size = sum(map(len, lines))
        fits = size <= room and all(len(line) <= MAX_BYTES_AT_ONCE for line in lines)
        archive.writestr(f"{table}.jsonl", b"".join(lines), ZIP_DEFLATED if fits else ZIP_STORED)
        room -= size if fits else 0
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


def _rows(store: Store, table: str) -> Iterator[dict[str, Any]]:
    cursor = store.execute(f"SELECT * FROM {table} ORDER BY rowid")
    for values in cursor:
        row = {column[0]: value for column, value in zip(cursor.description, values, strict=True)}
        if table == "seats":
            row["body"] = _with_token(row["body"], None)
        yield row


def _picture_rows(copy: Copy, archive: ZipFile, file: BinaryIO) -> Iterator[dict[str, Any]]:
    """Write each picture as a file in the archive, and yield the rows that name them."""
    unsynced = 0
    for picture in copy.pictures:
        if (data := copy.original.picture(picture.id)) is not None:  # Else it was just cleared out.
            name = f"pictures/{hashlib.sha256(data).hexdigest()}"
            if name not in archive.NameToInfo:
                archive.writestr(name, data, ZIP_STORED)
            if (unsynced := unsynced + len(data)) >= BYTES_PER_SYNC:
                os.fsync(file.fileno())
                unsynced = 0
            yield {"id": picture.id, "media_type": picture.media_type, "data": {"file": name}}


def _with_token(seat: str, token: str | None) -> str:
    body = {key: value for key, value in json.loads(seat).items() if key != "token"}
    return json.dumps({**body, "token": token} if token else body, ensure_ascii=False)


def _contents(archive: ZipFile, size: int) -> ZipContents:
    limits = ZipLimits(size + MAX_BYTES, size + MAX_BYTES_AT_ONCE, _too_large, _leads_outside)
    return ZipContents(archive, MANIFEST, limits)


def _unpack(contents: ZipContents, store: Store) -> None:
    manifest = json.loads(contents.whole(MANIFEST))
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
        for key, value in {**settings, **import_settings(), "invitation": new_token()}.items():
            store.put_setting(key, value)
        for table, count in manifest["rows"].items():
            _fill(store, table, contents)
            if store.execute(f"SELECT count(*) FROM {table}").fetchone() != (count,):
                raise _damaged()


def _fill(store: Store, table: str, contents: ZipContents) -> None:
    columns = {column[1] for column in store.execute(f"PRAGMA table_info({table})")}
    for line in contents.lines(f"{table}.jsonl"):
        row = json.loads(line)
        if not row or not row.keys() <= columns:
            raise _damaged()
        if table == "seats":
            row["body"] = _with_token(row["body"], new_token())
        values = [contents.whole(v["file"]) if isinstance(v, dict) else v for v in row.values()]
        marks = ", ".join("?" * len(row))
        store.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", *values)


def _verified(store: Store) -> Campaign:
    """Read everything once, so that a fault shows now and not in the middle of an evening."""
    campaign = Campaign(store)
    for commit, parent, body in store.execute("SELECT id, parent, body FROM commits"):
        read_commit(commit, parent, body, campaign.history.codec)
    for _entry in campaign.chronicle(campaign.seats.game_master.id):
        pass
    for seat in campaign.seats:
        for _post in campaign.journal.posts(seat.id):
            pass
    stored_remarks(store)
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


def _leads_outside(path: str) -> Refusal:
    return Refusal(
        "archive-path",
        "The archive holds a path that leads outside it ({path}). "
        "Nothing was imported; export the campaign again.",
        path=path,
    )


def _too_large() -> Refusal:
    return Refusal(
        "archive-too-large",
        "The archive would grow by over {total} MB when unpacked, or one picture or entry by over "
        "{single} MB. Nothing was imported; export the campaign again.",
        total=MAX_BYTES // MEGABYTE,
        single=MAX_BYTES_AT_ONCE // MEGABYTE,
    )
