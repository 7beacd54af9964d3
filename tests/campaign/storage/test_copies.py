"""Exports and backups of a campaign that has pictures and is being played."""

import lzma
import random
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.storage.archive import name_of, read_archive, write_archive
from tischrunde.campaign.storage.backups import Backups
from tischrunde.campaign.storage.store import Store
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.map.pictures import SetPortrait

MEGABYTE = 10**6
FORMAT_1 = Path(__file__).parents[2] / "released" / "format-1" / "kerr.tischrunde.xz"
counts_bytes = pytest.mark.skipif(not psutil.LINUX, reason="Only Linux counts what is written.")


def upload(table, number, size=1000):
    data = random.Random(number).randbytes(size)
    uploads.save_picture(table.campaign, picture := uploads.Upload(f"token-{number:032x}", 1, data))
    return picture.id


def stored_pictures(store):
    return dict(store.execute("SELECT id, data FROM pictures"))


def move(table):
    health = 1 + table.campaign.history.head.id % 2
    table.campaign.submit(table.master, SetHealth(table.alrik, health))


def back_up(table):
    key = table.campaign.store.path.stem
    table.library.back_up(key)
    return table.library.backups(key)[0]


def restore(table, backup):
    key = backup.path.parent.name
    lost = table.library.restore(key, backup)
    table.campaign = table.library.campaigns[key]
    return lost


def clear_out(table):
    return table.library.clear_unused_pictures(table.campaign.store.path.stem)


def size_of_backups(table):
    files = (table.library.folder / "backups").rglob("*")
    return sum(file.stat().st_size for file in files if file.is_file())


@counts_bytes
@pytest.mark.parametrize("what", ["export", "two backups"])
def test_a_copy_during_play_writes_the_campaign_once(table, tmp_path, what):
    for number in range(30):
        upload(table, number, MEGABYTE)
    path = table.campaign.store.path

    def work():
        if what == "export":
            write_archive(path, tmp_path / "out.zip")
        else:
            Backups(path).make()
            Backups(path).make()

    before, copying = psutil.Process().io_counters().write_chars, threading.Thread(target=work)
    copying.start()
    for _ in range(50):
        move(table)
    copying.join()
    assert 30 < (psutil.Process().io_counters().write_chars - before) / MEGABYTE < 36


def test_play_goes_on_between_the_steps_of_a_copy_and_stays_out_of_it(table, tmp_path, monkeypatch):
    kept = {upload(table, number) for number in range(3)}
    for _ in range(5):
        move(table)
    before, execute, moves = table.campaign.history.head.id, Store.execute, []
    table.campaign.store.execute("PRAGMA busy_timeout = 0")

    def play_after_each_step(store, statement, *parameters):
        if store is not table.campaign.store and statement.startswith("SELECT data"):
            moves.append(move(table))
        cursor = execute(store, statement, *parameters)
        if statement == "COMMIT":
            moves.append(move(table))
            table.campaign.journal.say(table.master, "Later")
        return cursor

    with monkeypatch.context() as patched:
        patched.setattr(Store, "execute", play_after_each_step)
        patched.setattr(
            "tischrunde.campaign.storage.copying.ROWS_PER_STEP", {"commits": 2, "snapshots": 1}
        )
        write_archive(table.campaign.store.path, tmp_path / "out.zip")
    with closing(Store(read_archive(tmp_path / "out.zip", tmp_path / "elsewhere"))) as store:
        copy = Campaign(store)
        assert (copy.history.head.id, list(copy.journal.posts(table.master))) == (before, [])
        assert stored_pictures(store).keys() == kept
    assert len(moves) > 6


def test_an_export_leaves_a_file_of_an_older_format_as_it_is(tmp_path):
    (path := tmp_path / "old.tischrunde").write_bytes(old := lzma.decompress(FORMAT_1.read_bytes()))
    name = name_of(path)
    write_archive(path, tmp_path / "out.zip")
    assert path.read_bytes() == old
    assert name_of(read_archive(tmp_path / "out.zip", tmp_path / "elsewhere")) == name


def test_backups_hold_each_picture_once_and_each_restores_its_own(table):
    had = {}
    for number in range(5):
        upload(table, number, MEGABYTE)
        had[back_up(table)] = stored_pictures(table.campaign.store)
    assert size_of_backups(table) < 5.5 * MEGABYTE
    for backup, expected in had.items():
        restore(table, backup)
        assert stored_pictures(table.campaign.store) == expected


def test_a_picture_leaves_the_backups_with_the_last_one_that_lists_it(table):
    upload(table, 1, MEGABYTE)
    first = back_up(table)
    clear_out(table)
    while first.path.exists():
        assert size_of_backups(table) > MEGABYTE
        move(table)
        back_up(table)
    assert size_of_backups(table) < MEGABYTE


def test_a_picture_that_the_backups_have_lost_is_kept_again_or_else_counted(table):
    picture, backup = upload(table, 1), back_up(table)
    (kept,) = (backup.path.parent / "pictures").iterdir()
    kept.write_bytes(b"cut short")
    back_up(table)
    assert kept.read_bytes() == stored_pictures(table.campaign.store)[picture]
    clear_out(table)
    kept.unlink()
    assert (restore(table, backup), stored_pictures(table.campaign.store)) == (1, {})


def test_a_backup_of_format_1_restores_with_its_pictures(tmp_path):
    (path := tmp_path / "old.tischrunde").write_bytes(lzma.decompress(FORMAT_1.read_bytes()))
    (folder := tmp_path / "backups" / "old").mkdir(parents=True)
    shutil.copy(path, folder / "2026-01-02-030405-000000.tischrunde")
    with closing(Library(tmp_path)) as library:
        campaign = library.campaigns["old"]
        before = campaign.world, stored_pictures(campaign.store)
        campaign.redo(campaign.seats.game_master.id)
        library.restore("old", library.backups("old")[-1])
        campaign = library.campaigns["old"]
        assert (campaign.world, stored_pictures(campaign.store)) == before
        assert len(before[1]) == 1


def test_clearing_out_takes_only_pictures_that_nothing_can_bring_back(table):
    campaign, master = table.campaign, table.master
    abandoned, replaced, shown, undone, handed, removed, drafted = (
        upload(table, number) for number in range(7)
    )
    never_used = upload(table, 7, MEGABYTE)
    campaign.submit(master, SetPortrait(table.alrik, abandoned))
    campaign.undo(master)
    for picture in (replaced, shown, undone):
        campaign.submit(master, SetPortrait(table.alrik, picture))
    campaign.undo(master)
    campaign.undo(master)
    campaign.journal.hand_out(master, "Letter", "", (), picture=handed)
    campaign.journal.remove_handout(
        master, campaign.journal.hand_out(master, "Map", "", picture=removed).id
    )
    with campaign.store.transaction():
        campaign.store.execute("INSERT INTO drafts VALUES (?, 'any', ?)", master, f'["{drafted}"]')
    backup, all_pictures = back_up(table), stored_pictures(campaign.store)

    assert clear_out(table) == MEGABYTE + 1000
    assert all_pictures.keys() - stored_pictures(campaign.store).keys() == {abandoned, never_used}
    assert campaign.store.path.stat().st_size < MEGABYTE
    restore(table, backup)
    assert stored_pictures(table.campaign.store) == all_pictures


def test_a_drafts_picture_stays_through_a_restore(table):
    backup, picture, store = back_up(table), upload(table, 1), table.campaign.store
    with store.transaction():
        store.execute("INSERT INTO drafts VALUES (?, 'any', ?)", table.master, f'["{picture}"]')
    restore(table, backup)
    assert list(stored_pictures(table.campaign.store)) == [picture]


def test_an_export_after_a_crash_has_the_last_whole_save(table, tmp_path):
    path, crashed = table.campaign.store.path, tmp_path / "crashed.tischrunde"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE commits SET body = zeroblob(1000000)")
        for ending in ("", "-journal"):
            shutil.copy(f"{path}{ending}", f"{crashed}{ending}")
    write_archive(crashed, tmp_path / "out.zip")
    with closing(Store(read_archive(tmp_path / "out.zip", tmp_path / "elsewhere"))) as store:
        assert Campaign(store).world == table.campaign.world
