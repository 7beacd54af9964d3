import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tischrunde.campaign import Library
from tischrunde.campaign.storage import backups
from tischrunde.campaign.storage.backups import Backup, Backups, surplus
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named


def key_of(table):
    return table.campaign.store.path.stem


def test_restarts_without_a_change_add_no_backup(table):
    for _ in range(3):
        table.restart()
    table.library.close()
    assert len(table.library.backups(key_of(table))) == 1


def test_a_change_is_backed_up_during_play(table, monkeypatch):
    made, make = threading.Event(), Backups.make
    monkeypatch.setattr(backups, "MINUTES_BETWEEN", 0.001)
    table.restart()
    monkeypatch.setattr(Backups, "make", lambda self: (make(self), made.set()))
    table.library.start_skirmish(ruleset_named("alpha")).seating.join()
    (new,) = table.library.campaigns.keys() - {key_of(table)}
    while not table.library.backups(new):
        assert made.wait(30)
        made.clear()
    assert len(table.library.backups(new)) == 1


def test_a_flood_of_backups_leaves_the_old_ones():
    now = datetime(2026, 5, 20, 21, tzinfo=UTC)
    old = [Backup(Path(), now - timedelta(days=days)) for days in (1, 7, 40, 400)]
    kept = old
    for second in range(200):
        kept = [Backup(Path(), now + timedelta(seconds=second)), *kept]
        kept = [backup for backup in kept if backup not in surplus(kept)]
    assert (len(kept), kept[6:]) == (10, old)


def test_a_restore_keeps_the_links_and_can_be_taken_back(table):
    library, key, calm = table.library, key_of(table), table.campaign.world
    library.back_up(key)
    table.start_fight()
    fighting, late = table.campaign.world, table.campaign.seating.join()
    withdrawn = table.campaign.seats[table.player].token
    table.campaign.seating.withdraw(table.master, table.player)

    library.restore(key, library.backups(key)[0])
    assert library.campaigns[key].world == calm
    assert library.seat(late.token)
    assert not library.seat(withdrawn)
    with pytest.raises(Refusal, match="Reload"):
        table.campaign.seating.join()

    library.restore(key, next(b for b in library.backups(key) if b.before_restore))
    assert library.campaigns[key].world == fighting


def test_a_file_that_does_not_open_is_restored_and_kept(table):
    key, path, world = key_of(table), table.campaign.store.path, table.campaign.world
    table.library.close()
    path.write_bytes(b"scrambled" * 99)
    table.restart()
    table.library.restore(key, table.library.backups(key)[0])
    assert (table.library.campaigns[key].world, table.library.unreadable) == (world, {})
    (kept,) = Backups(path).folder.glob("*.unreadable")
    assert kept.read_bytes() == b"scrambled" * 99


def test_a_damaged_backup_changes_nothing(table):
    key = key_of(table)
    table.library.back_up(key)
    (backup,) = table.library.backups(key)
    backup.path.write_bytes(backup.path.read_bytes()[:5000])
    with pytest.raises(Refusal, match="older one"):
        table.library.restore(key, backup)
    assert table.library.campaigns[key] is table.campaign
    table.start_fight()


def test_deleting_one_campaign_leaves_the_other(table):
    key, other = key_of(table), table.library.start_skirmish(ruleset_named("alpha"))
    table.library.back_up(key)
    table.library.delete(key)
    table.restart()
    assert list(table.library.campaigns) == [other.store.path.stem]
    assert not list(table.library.folder.rglob(f"{key}*"))


def test_a_second_server_is_told_of_the_first(table):
    with pytest.raises(Refusal, match="Another Tischrunde is running"):
        Library(table.library.folder)
