import shutil
import sqlite3
from contextlib import closing

import pytest

from tischrunde.campaign import Library
from tischrunde.campaign.history import tree
from tischrunde.engine import Aim
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves
from tischrunde.tabletop.figures.roster import SetHealth


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def alrik_hits(table):
    table.start_fight()
    campaign = table.campaign
    campaign.submit(
        table.player, campaign.ruleset.offers(campaign.world, table.alrik, Aim())[0].command
    )
    campaign.submit(table.master, EndMoves())
    table.throw(8)


def test_an_attack_goes_on_from_the_same_request_after_a_restart(table):
    alrik_hits(table)
    asked = table.asked()
    table.restart()
    assert table.asked() == asked
    table.throw(7)
    assert table.figure("Ghoul 1").health == 10 - (7 - 1)


def test_an_open_action_is_replayed_against_the_world_that_it_met(table):
    table.campaign.submit(table.player, MakeCheck(table.alrik, "st"))
    table.campaign.submit(table.master, SetHealth(table.alrik, 7))
    table.restart()
    table.throw(8)
    line = next(table.campaign.chronicle(table.player)).lines[0]
    assert (ENGLISH(line.text), ENGLISH(line.verdict)) == ("8 against 7", "failure")


def test_an_action_that_would_now_go_differently_is_cancelled_alone(table):
    alrik_hits(table)
    table.campaign.submit(table.master, MakeCheck(table.figure("Ylva").id, "iq"))
    path = table.campaign.store.path
    alter(
        path, """UPDATE commits SET body = replace(body, '"grade":"success"', '"grade":"double"')"""
    )
    table.restart()
    assert [ENGLISH(a.prompt.title) for a in table.campaign.asked(table.master)] == [
        "Ylva makes a check against IQ"
    ]
    lines = [line for entry in table.campaign.chronicle(table.master) for line in entry.lines]
    told = [ENGLISH(line.verdict or line.text or "") for line in lines]
    assert "double!" in told
    assert any("could not be resumed" in text for text in told)


@pytest.mark.parametrize(
    "spoil", [None, "UPDATE snapshots SET world = '{'", "DELETE FROM snapshots"]
)
def test_snapshots_are_only_a_cache(table, monkeypatch, spoil):
    monkeypatch.setattr(tree, "EVENTS_PER_SNAPSHOT", 3)
    alrik_hits(table)
    for health in range(1, 9):
        table.campaign.submit(table.master, SetHealth(table.alrik, health))
    before, path = (table.campaign.world, table.asked()), table.campaign.store.path
    assert alter(path, "SELECT count(*) FROM snapshots")[0][0] > 2
    if spoil:
        alter(path, spoil)
    table.restart()
    assert (table.campaign.world, table.asked()) == before


def test_the_log_reads_on_beyond_what_is_kept_in_memory(table, monkeypatch):
    monkeypatch.setattr(tree, "RECENT_COMMITS", 2)
    for number in range(120):
        table.campaign.submit(table.master, SetHealth(table.alrik, 1 + number % 2))
    before = list(table.campaign.chronicle(table.player))
    table.restart()
    assert len(before) > 120
    assert list(table.campaign.chronicle(table.player)) == before


def test_what_cannot_be_saved_does_not_happen(table):
    alrik_hits(table)
    before = table.campaign.world, table.asked()
    table.campaign.store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(Refusal, match="could not be saved"):
        table.throw(7)
    assert (table.campaign.world, table.asked()) == before


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 99", "newer-format"),
        ("PRAGMA application_id = 1", "no-campaign"),
        ("UPDATE commits SET body = replace(body, 'scene-shown', 'comet-seen')", "unknown-record"),
        ("UPDATE commits SET body = 'x'", "damaged"),
        ("UPDATE commits SET parent = id", "damaged"),
        ("DROP TABLE seats", "damaged"),
    ],
)
def test_a_file_that_does_not_open_is_named_and_left_unchanged(table, statement, code):
    path = table.campaign.store.path
    shutil.copy(path, path.with_stem("sound"))
    alter(path, statement)
    before = path.read_bytes()
    table.restart()
    assert table.library.unreadable[path].code == code
    assert list(table.library.campaigns) == ["sound"]
    assert path.read_bytes() == before


def test_opening_makes_a_backup_even_if_its_folder_is_gone(table):
    backups = table.library.folder / "backups"
    table.restart()
    table.library.close()
    shutil.rmtree(backups)
    table.restart()
    world, key = table.campaign.world, table.campaign.store.path.stem
    table.restart()
    (backup,) = table.library.backups(key)
    table.start_fight()
    table.library.restore(key, backup)
    assert table.library.campaigns[key].world == world


def test_a_commit_waits_for_the_disk_as_sqlite_asks_for_durability(table):
    names = ("journal_mode", "synchronous", "fullfsync")
    settings = [table.campaign.store.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
    extra, on = 3, 1
    assert settings == ["delete", extra, on]


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="--data"):
        Library(tmp_path / "file" / "data")


def test_after_a_restart_a_request_shows_the_present_and_not_what_it_first_met(table):
    table.campaign.submit(table.player, MakeCheck(table.alrik, "st"))
    table.campaign.submit(table.master, SetHealth(table.alrik, 7))
    table.restart()
    assert max(table.asked().prompt.good) == 7
