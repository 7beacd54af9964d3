import json
import random
from contextlib import closing
from dataclasses import replace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.storage import archive
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.cli import run
from tischrunde.i18n import Name, Refusal
from tischrunde.registry import ruleset_named

NAME = "Jörg Süßholz & Söhne <b>"


@pytest.fixture
def packed(table, tmp_path):
    store = table.campaign.store
    table.library.rename(store.path.stem, NAME)
    table.start_fight()
    table.campaign.journal.say(table.player, NAME)
    table.campaign.journal.write_notes(table.master, NAME)
    table.campaign.undo(table.master)
    table.campaign.redo(table.master)
    with store.transaction():
        store.execute("INSERT INTO pictures VALUES ('map', 'image/png', ?)", bytes(range(256)))
    write_archive(store.path, tmp_path / "out.zip")
    return tmp_path / "out.zip"


def entries_of(path):
    with ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def rows(campaign):
    tables = ("commits", "journal", "pictures")
    return [campaign.store.execute(f"SELECT * FROM {name}").fetchall() for name in tables]


def imported(path):
    with closing(Store(read_archive(path, path.parent / "elsewhere"))) as store:
        return rows(Campaign(store))


def test_export_then_import_gives_an_equal_campaign(table, packed, tmp_path):
    read_archive(packed, tmp_path / "elsewhere")
    with closing(Library(tmp_path / "elsewhere")) as library:
        (copy,), original = library.campaigns.values(), table.campaign
        assert (copy.name, copy.world) == (Name(NAME, NAME), original.world)
        assert rows(copy) == rows(original)
        assert list(copy.chronicle(table.master)) == list(original.chronicle(table.master))
        for seat in original.seats:
            assert replace(copy.seats[seat.id], token=seat.token) == seat
            assert library.seat(seat.token) is None


def test_an_archive_holds_no_link(table, packed):
    content = b"".join(entries_of(packed).values())
    for token in (
        table.campaign.seating.invitation,
        *(seat.token for seat in table.campaign.seats),
    ):
        assert token.encode() not in content


@pytest.mark.parametrize(
    ("entry", "change", "code"),
    [
        ("../outside", lambda _: b"x", "archive-path"),
        ("/outside", lambda _: b"x", "archive-path"),
        ("C:\\outside", lambda _: b"x", "archive-path"),
        ("padding", lambda _: bytes(3_000_000), "archive-too-large"),
        ("manifest.json", lambda _: b"[]", "archive-damaged"),
        ("manifest.json", lambda b: b.replace(b'"format": ', b'"format": 9'), "newer-format"),
        ("commits.jsonl", lambda b: b.splitlines()[0], "archive-damaged"),
        ("commits.jsonl", lambda b: b.replace(b"scene-shown", b"comet"), "unknown-record"),
        ("journal.jsonl", lambda b: b.replace(b"text", b"other"), "archive-damaged"),
        ("seats.jsonl", lambda b: b.replace(b"game master", b"player"), "archive-damaged"),
        ("pictures.jsonl", lambda b: b.replace(b"image/png", b"text/html"), "archive-damaged"),
        ("pictures.jsonl", lambda b: b.replace(b"pictures/", b"gone/"), "archive-damaged"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(packed, monkeypatch, entry, change, code):
    monkeypatch.setattr(archive, "MAX_BYTES", 2_000_000)
    entries, folder = entries_of(packed), packed.parent / "elsewhere"
    with ZipFile(packed, "w", ZIP_DEFLATED) as file:
        for name, content in {**entries, entry: change(entries.get(entry))}.items():
            file.writestr(name, content)
    with pytest.raises(Refusal) as refusal:
        read_archive(packed, folder)
    assert (refusal.value.code, list(folder.iterdir())) == (code, [])


@pytest.mark.parametrize("folder", ["Jörg-Süßholz 2/", "Downloads/road/", "road\\", ""])
def test_an_archive_that_was_unpacked_and_packed_again_imports(table, packed, folder):
    entries = entries_of(packed)
    with ZipFile(packed, "w", ZIP_DEFLATED) as file:
        for name in (f"{folder}pictures/", "__MACOSX/"):
            file.writestr(name, b"")
        file.writestr(f"{folder}.DS_Store", b"\0\0\0\1Bud1")
        for name, content in entries.items():
            file.writestr(folder + name, content)
            file.writestr(f"__MACOSX/{folder}._{name}", b"\0\5\26\7")
    assert imported(packed) == rows(table.campaign)


def test_whatever_exports_imports(table, packed, monkeypatch):
    """The limits stand for 1,000 and 32 MB, which pictures, history and one row all pass."""
    monkeypatch.setattr(archive, "MAX_BYTES", 20_000)
    monkeypatch.setattr(archive, "MAX_BYTES_AT_ONCE", 10_000)
    store, rng = table.campaign.store, random.Random(1)
    with store.transaction():
        for number in range(10_001):
            picture = f"scene-{number}", rng.randbytes(20)
            store.execute("INSERT INTO pictures VALUES (?, 'image/png', ?)", *picture)
    table.campaign.journal.write_notes(table.master, "a" * 100_000)
    write_archive(store.path, packed)
    expected = rows(table.campaign)
    table.library.delete(store.path.stem)  # Or closing would back up each picture.
    assert imported(packed) == expected


def test_a_download_that_broke_off_is_refused(packed):
    whole, rng = packed.read_bytes(), random.Random(1)
    for length in (0, *rng.sample(range(len(whole)), 10)):
        packed.write_bytes(whole[:length])
        with pytest.raises(Refusal, match="damaged"):
            read_archive(packed, packed.parent / "elsewhere")


def test_the_commands_work_while_the_table_runs(table, tmp_path, capsys):
    alpha = table.library.start_skirmish(ruleset_named("alpha"))
    table.library.rename(alpha.store.path.stem, NAME)
    out, common = str(tmp_path / "a.zip"), ["--data", str(table.library.folder), "--lang", "en"]
    assert run(["export", "--out", out, *common]) == 2
    assert NAME in capsys.readouterr().err
    assert run(["export", NAME.lower(), "--out", out, *common]) == 0
    assert run(["export", NAME, "--out", out, *common]) == 2
    assert "already exists" in capsys.readouterr().err
    assert run(["import", out, "--json", *common]) == 0
    result = json.loads(capsys.readouterr().out)
    table.library.rescan()
    assert result["name"] == NAME
    assert table.library.campaigns[result["campaign"]].world == alpha.world
