"""Asking for a lost seat. `table.player` has lost theirs, and comes back as `guest`."""

from contextlib import closing
from dataclasses import replace

import pytest

from tischrunde.campaign import Campaign
from tischrunde.campaign.journal.journal import MAX_NOTES_LENGTH
from tischrunde.campaign.seats.drafts import Drafts, Topic
from tischrunde.campaign.seats.reclaims import MAX_ASKS, MAX_WAITING
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import PARTY, evolve
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.tabletop.figures.roster import AddCharacter, Approve, RemoveFigure
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import SetHidden

PLAN, SONG = Topic("plan", str), Topic("song", str)


@pytest.fixture
def guest(table):
    return table.campaign.seating.join()


def waiting(table):
    return table.campaign.reclaims.waiting(table.master)


def ask(table, seat, figure=None):
    table.campaign.reclaims.ask(seat.id, figure or table.alrik)
    return waiting(table)[-1]


def agree(table, reclaim):
    table.campaign.reclaims.agree(table.master, reclaim.id)


def standing(table, seat):
    return table.campaign.reclaims.own(seat.id).standing


def free_one(table):
    return table.campaign.seating.free_characters(table.master)[0]


def test_the_askers_link_leads_to_all_of_the_lost_seat_and_the_old_link_to_nothing(table, guest):
    campaign, journal, player = table.campaign, table.campaign.journal, table.player
    campaign.seating.claim(player, second := free_one(table))
    campaign.seating.set_preferences(player, language="de")
    journal.write_notes(player, "Buy rope.")
    journal.whisper(table.master, player, "Psst")
    journal.hand_out(table.master, "Letter", "Come at once.", [player])
    Drafts(campaign.store, player).put(PLAN, "Flee")
    campaign.submit(player, RollDice("1d6", table.alrik))
    lost, (roll,) = campaign.seats[player], campaign.asked(player)

    reclaim = ask(table, guest, second)
    assert (reclaim.lost, reclaim.number) == (player, campaign.reclaims.own(guest.id).number)
    assert table.library.seat(guest.token) == (campaign, guest)
    agree(table, reclaim)

    table.restart()
    campaign, seat = table.library.seat(guest.token)
    assert seat == replace(lost, token=guest.token)
    assert (seat.figures, seat.language, seat.real_dice) == ((table.alrik, second), "de", True)
    assert table.library.seat(lost.token) is None
    assert [each.id for each in campaign.seats] == [table.master, player]
    assert campaign.journal.notes(seat.id) == "Buy rope."
    assert [post.text for post in campaign.journal.posts(seat.id)] == ["Come at once.", "Psst"]
    assert campaign.store.execute("SELECT seat, topic FROM drafts").fetchall() == [(player, "plan")]
    campaign.answer(seat.id, roll.id, 4)


def test_what_the_asker_wrote_and_was_sent_meanwhile_comes_along(table, guest):
    campaign, journal, player = table.campaign, table.campaign.journal, table.player
    journal.write_notes(player, "Buy rope.")
    Drafts(campaign.store, player).put(PLAN, "Flee")
    campaign.seating.claim(guest.id, borrowed := free_one(table))
    campaign.seating.set_preferences(guest.id, language="en")
    journal.hand_out(table.master, "Letter", "Come at once.", [guest.id])
    journal.whisper(guest.id, table.master, f'I am "{guest.id}"')
    journal.write_notes(guest.id, "Sell oil.")
    campaign.submit(guest.id, RollDice("1d6", borrowed))
    line = next(campaign.chronicle(guest.id))
    campaign.remarks.add(guest.id, campaign.remarks.quote(guest.id, line), "Too lucky.")
    for topic in (PLAN, SONG):
        Drafts(campaign.store, guest.id).put(topic, "La la")
    campaign.submit(table.master, RemoveFigure(borrowed))
    assert journal.handouts(player) == []

    agree(table, ask(table, guest))
    assert journal.notes(player) == "Buy rope.\n\nSell oil."
    assert [post.text for post in journal.posts(player)] == [f'I am "{guest.id}"', "Come at once."]
    assert [post.title for post in journal.handouts(player)] == ["Letter"]
    assert [remark.text for remark in campaign.remarks.own(player)] == ["Too lucky."]
    assert list(map(Drafts(campaign.store, player).get, (PLAN, SONG))) == ["Flee", "La la"]
    assert campaign.seats[player].language == "en"
    campaign.undo(table.master)
    assert campaign.seats[player].figures == (table.alrik, borrowed)


def test_notes_that_do_not_fit_together_are_refused_and_nothing_changes(table, guest):
    journal = table.campaign.journal
    journal.write_notes(table.player, "x" * MAX_NOTES_LENGTH)
    journal.write_notes(guest.id, "Sell oil.")
    with pytest.raises(Refusal, match="characters"):
        agree(table, ask(table, guest))
    table.restart()
    assert table.campaign.journal.notes(guest.id) == "Sell oil."
    assert standing(table, guest) == "waiting"


def test_a_declined_asker_is_told_gets_nothing_and_may_ask_again(table, guest):
    reclaim, seats = ask(table, guest), list(table.campaign.seats)
    table.campaign.reclaims.decline(table.master, reclaim.id)
    assert (standing(table, guest), waiting(table)) == ("declined", [])
    with pytest.raises(Refusal, match="no longer asked"):
        agree(table, reclaim)
    assert list(table.campaign.seats) == seats
    assert ask(table, guest).id != reclaim.id


def test_of_two_askers_one_gets_the_seat_and_the_other_cannot_follow(table, guest):
    rival = table.campaign.seating.join()
    first, second = ask(table, rival), ask(table, guest)
    assert first.number != second.number
    agree(table, second)
    for reclaim in (first, second):
        with pytest.raises(Refusal, match="no longer asked"):
            agree(table, reclaim)
    assert standing(table, rival) == "lapsed"
    assert table.campaign.seats[table.player].token == guest.token


def test_a_seat_given_to_the_wrong_person_is_won_back_the_same_way(table, guest):
    impostor = table.campaign.seating.join()
    agree(table, ask(table, impostor))
    agree(table, ask(table, guest))
    assert table.library.seat(impostor.token) is None
    assert table.library.seat(guest.token)[1].figures == (table.alrik,)


CHANGES = {
    "the lost seat is withdrawn": lambda t, _: t.campaign.seating.withdraw(t.master, t.player),
    "the game master takes it": lambda t, _: t.campaign.seating.release(t.master, t.alrik),
    "another player gets it": lambda t, _: t.campaign.seating.hand_over(
        t.master, t.alrik, t.campaign.seating.join().id
    ),
    "it leaves the game": lambda t, _: t.campaign.submit(t.master, RemoveFigure(t.alrik)),
    "the asker takes another": lambda t, guest: t.campaign.seating.claim(guest.id, free_one(t)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_request_lapses_when(table, guest, change):
    reclaim = ask(table, guest)
    CHANGES[change](table, guest)
    assert (standing(table, guest), waiting(table)) == ("lapsed", [])
    with pytest.raises(Refusal, match="no longer asked"):
        agree(table, reclaim)


def test_a_request_ends_when_it_is_taken_back_or_its_seat_withdrawn(table, guest):
    ask(table, guest)
    table.campaign.reclaims.cancel(guest.id)
    assert (table.campaign.reclaims.own(guest.id), waiting(table)) == (None, [])
    ask(table, guest)
    table.campaign.seating.withdraw(table.master, guest.id)
    assert waiting(table) == []


def test_only_a_players_character_in_sight_can_be_asked_for_and_all_refusals_are_alike(
    table, guest
):
    campaign, master = table.campaign, table.master
    free, reserved = campaign.seating.free_characters(master)[:2]
    foe = next(f.id for f in campaign.world.figures.values() if f.side != PARTY)
    campaign.seating.hand_over(master, reserved, master)
    campaign.seating.hand_over(master, foe, table.player)
    assert campaign.reclaims.taken_characters(guest.id) == [table.alrik]
    assert campaign.reclaims.taken_characters(table.player) == []
    campaign.submit(master, SetHidden(table.alrik, True))
    assert campaign.reclaims.taken_characters(guest.id) == []
    refusals = set()
    for figure in (free, reserved, foe, table.alrik, "nobody"):
        with pytest.raises(Refusal) as refused:
            campaign.reclaims.ask(guest.id, figure)
        refusals.add(ENGLISH(refused.value))
    assert refusals == {"No player has that character. Choose another."}


def test_whoever_plays_another_character_hands_it_back_first(table, guest):
    table.campaign.seating.claim(guest.id, other := free_one(table))
    with pytest.raises(Refusal, match="Hand it back first"):
        ask(table, guest)
    table.campaign.seating.release(guest.id, other)
    agree(table, ask(table, guest))
    assert table.campaign.seats[table.player].figures == (table.alrik,)


def test_undo_takes_back_the_game_and_not_the_seat(table, guest):
    campaign = table.campaign
    newcomer = evolve(table.figure("Alrik"), name=Name("Neu", "New"))
    campaign.submit(table.player, AddCharacter(newcomer))
    campaign.submit(table.master, Approve(new := table.figure("New").id))
    agree(table, ask(table, guest, new))
    for _ in range(2):
        campaign.undo(table.master)
    assert table.library.seat(guest.token)[1].figures == (table.alrik,)
    campaign.redo(table.master)
    assert table.library.seat(guest.token)[1].figures == (table.alrik, new)


def test_a_request_outlasts_a_restart_and_a_restore_and_no_old_link_returns(table, guest):
    (key,), old_link = table.library.campaigns, table.campaign.seats[table.player].token
    table.library.back_up(key)
    backup, reclaim = table.library.backups(key)[0], ask(table, guest)
    table.library.restore(key, backup)
    table.restart()
    assert waiting(table) == [reclaim]
    agree(table, reclaim)
    table.library.restore(key, backup)
    campaign, seat = table.library.seat(guest.token)
    assert (seat.id, table.library.seat(old_link)) == (table.player, None)
    assert guest.id not in campaign.seats


def test_in_an_imported_copy_nobody_is_asking(table, guest, tmp_path):
    ask(table, guest)
    write_archive(table.campaign.store.path, tmp_path / "out.zip")
    with closing(Store(read_archive(tmp_path / "out.zip", tmp_path / "elsewhere"))) as store:
        reclaims = Campaign(store).reclaims
        assert (reclaims.waiting(table.master), reclaims.own(guest.id).standing) == ([], "lapsed")


def test_a_double_tap_asks_once_and_one_seat_cannot_keep_asking(table, guest):
    for _ in range(MAX_ASKS):
        reclaim = ask(table, guest)
        assert ask(table, guest) == reclaim
        table.campaign.reclaims.decline(table.master, reclaim.id)
    with pytest.raises(Refusal, match="asked too often"):
        ask(table, guest)
    assert waiting(table) == []


def test_only_so_many_wait_at_once(table, guest):
    numbers = {ask(table, table.campaign.seating.join()).number for _ in range(MAX_WAITING)}
    assert len(numbers) == MAX_WAITING
    with pytest.raises(Refusal, match="already waiting"):
        ask(table, guest)
    table.campaign.reclaims.decline(table.master, waiting(table)[0].id)
    assert ask(table, guest).asker == guest.id
