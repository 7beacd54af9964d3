import asyncio
import os
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.engine.bots import Temper
from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.turn import StartFight
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.web.bots.pacing import RETRY_SECONDS, Pacer


@contextmanager
def full(_campaign=None):
    """No file of this process can be written beyond its first page."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(campaign):
    campaign.store.execute("PRAGMA query_only = ON")
    yield
    campaign.store.execute("PRAGMA query_only = OFF")


def state(campaign):
    master = campaign.seats.game_master.id
    return (
        *(campaign.world, campaign.history.head.id, campaign.asked(master)),
        *(campaign.name, campaign.seating.invitation, list(campaign.seats)),
        *(list(campaign.journal.posts(master)), campaign.journal.notes(master)),
    )


def stored(campaign):
    with closing(Store(campaign.store.path)) as store:
        return state(Campaign(store))


def files(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("trouble", [full, read_only])
def test_nothing_happens_that_cannot_be_saved_and_play_goes_on_later(library, campaign, trouble):
    master, player = campaign.seats.game_master.id, campaign.seating.join().id
    hero = campaign.seating.free_characters(master)[0]
    campaign.seating.set_preferences(master, real_dice=True)
    campaign.submit(master, MakeCheck(hero, "st"))
    for act in (
        lambda: campaign.submit(master, SetHealth(hero, 3), command_id="once"),
        lambda: campaign.answer(master, campaign.asked(master)[0].id, 9),
        lambda: campaign.undo(master),
        lambda: campaign.redo(master),
        lambda: campaign.seating.claim(player, hero),
        lambda: campaign.seating.sit_out(master, hero),
        lambda: campaign.journal.say(player, "Hello"),
        lambda: campaign.journal.write_notes(master, "A clue"),
        lambda: campaign.journal.hand_out(master, "A letter", "Come at once"),
        lambda: uploads.save_picture(campaign, uploads.Upload("scene-1", 1, b"picture")),
        lambda: campaign.seating.renew_invitation(master),
        lambda: campaign.seating.withdraw(master, player),
        lambda: library.rename(campaign.store.path.stem, "Another name"),
        campaign.seating.join,
    ):
        before, saves = state(campaign), campaign.store.saves
        with trouble(campaign), pytest.raises(Refusal, match="could not be saved"):
            act()
        assert state(campaign) == before
        act()
        assert campaign.store.saves > saves
    assert state(campaign) == stored(campaign)


def test_the_world_falls_back_even_if_the_file_cannot_be_read_either(campaign):
    master = campaign.seats.game_master.id
    hero = campaign.seating.free_characters(master)[0]
    campaign.seating.set_preferences(master, real_dice=True)
    campaign.submit(master, MakeCheck(hero, "st"))
    before, (asked,) = campaign.world, campaign.asked(master)
    campaign.store.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(campaign.store.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="close other programs"):
            campaign.submit(master, SetHealth(hero, 3))
        assert campaign.world == before
    campaign.submit(master, SetHealth(hero, 4))
    assert [again.action for again in campaign.asked(master)] == [asked.action]
    assert state(campaign) == stored(campaign)


def test_no_half_file_stays(library, campaign, tmp_path):
    path, archive = campaign.store.path, tmp_path / "road.zip"
    library.back_up(path.stem)
    write_archive(path, archive)
    campaign.seating.join()
    for act, code in (
        (lambda: library.start_skirmish(campaign.ruleset), "not-saved"),
        (lambda: library.back_up(path.stem), "not-saved"),
        (lambda: library.restore(path.stem, library.backups(path.stem)[0]), "not-saved"),
        (lambda: write_archive(path, tmp_path / "again.zip"), "not-exported"),
        (lambda: read_archive(archive, library.folder), "not-imported"),
    ):
        before = files(tmp_path)
        with full(), pytest.raises(Refusal) as refused:
            act()
        assert (refused.value.code, files(tmp_path)) == (code, before)
        assert (list(library.campaigns.values()), library.unreadable) == ([campaign], {})


def test_the_table_opens_on_a_full_disk_and_says_that_the_backup_failed(library, campaign):
    key = campaign.store.path.stem
    library.close()
    with full():
        (again := Library(library.folder)).close()
    assert again.campaigns[key].world == campaign.world
    assert "has room" in str(again.backup_failure(key))
    again.back_up(key)
    assert again.backup_failure(key) is None


@pytest.mark.skipif(os.name != "posix", reason="Only there can an open file be moved.")
def test_nothing_is_acknowledged_once_the_file_is_gone(campaign):
    campaign.store.path.unlink()
    with pytest.raises(Refusal, match="could not be saved"):
        campaign.seating.join()


def test_the_bots_go_on_once_there_is_room(campaign):
    master, pacer = campaign.seats.game_master.id, Pacer()
    for side in campaign.world.sides:
        campaign.bots.assign_side(master, side, Temper.BOLD)
    campaign.submit(master, StartFight())
    head = campaign.history.head.id

    async def play():
        with read_only(campaign):
            for now in (0, 100):
                await pacer.tick(campaign, now)
        assert campaign.history.head.id == head
        await pacer.tick(campaign, 100 + RETRY_SECONDS)

    asyncio.run(play())
    assert campaign.history.head.id > head


def test_a_figure_changes_hands_in_one_save(campaign):
    master, giver, taker = (
        campaign.seats.game_master.id,
        campaign.seating.join().id,
        campaign.seating.join().id,
    )
    campaign.seating.claim(giver, hero := campaign.seating.free_characters(master)[0])
    saves = campaign.store.saves
    campaign.seating.hand_over(master, hero, taker)
    assert [seat.id for seat in campaign.seats.playing(hero)] == [taker]
    assert campaign.store.saves == saves + 1
