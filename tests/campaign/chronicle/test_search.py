import random
from contextlib import suppress

import pytest

from tischrunde.campaign.chronicle import search as searching
from tischrunde.campaign.chronicle.search import Search
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.tabletop.free_rolls import RollDice


def finish(search, enough=None):
    while search.advance(enough):
        pass
    return search.found


def test_a_search_during_play_reads_the_log_once_and_then_only_what_is_new(table):
    campaign = table.campaign
    campaign.seating.set_preferences(table.master, real_dice=False)
    campaign.journal.say(table.player, "needle")
    for number in range(200):
        campaign.submit(table.master, RollDice(f"1d6+{number}"))
    search, changes = Search(campaign, table.player, "needle", ENGLISH), 0
    while search.advance():
        campaign.submit(table.master, RollDice("1d6"))
        changes += 1
        assert changes < 10
    assert [entry.post.text for entry in search.found] == ["needle"]
    assert search.entries_read <= len(list(campaign.chronicle(table.player))) + changes

    for change in (
        lambda: campaign.journal.say(table.player, "another needle"),
        lambda: campaign.submit(table.master, RollDice("1d6")),
        lambda: campaign.undo(table.master),
        lambda: campaign.redo(table.master),
        lambda: campaign.journal.hand_out(table.master, "Letter", ""),
    ):
        before = search.entries_read
        change()
        assert len(finish(search)) == 2
        assert search.entries_read - before <= 3


def test_a_search_finds_a_roll_by_its_label(table):
    table.campaign.submit(table.player, RollDice("3W6 vs DX Klettern", table.alrik))
    table.throw(9)
    assert len(finish(Search(table.campaign, table.player, "klettern", ENGLISH))) == 1


def test_a_search_stops_reading_when_it_has_enough(table):
    for number in range(200):
        table.campaign.journal.say(table.player, f"line {number}")
    search = Search(table.campaign, table.player, "line", ENGLISH)
    assert len(finish(search, enough=10)) == search.entries_read == searching.BATCH_SIZE
    assert len(finish(search)) == 200


def test_a_search_finds_the_past_of_a_figure_that_the_seat_has_taken_since(table):
    campaign, ylva = table.campaign, table.figure("Ylva").id
    campaign.submit(table.master, RollDice("1d6+71", ylva, "player"))
    table.throw(3)
    newcomer = campaign.seating.join().id
    search = Search(campaign, newcomer, "1d6+71", ENGLISH)
    assert not finish(search)
    campaign.seating.claim(newcomer, ylva)
    assert len(finish(search)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_running_search_ends_with_what_a_new_one_finds(table, monkeypatch, seed):
    monkeypatch.setattr(searching, "BATCH_SIZE", 3)
    campaign, master, player, rng = table.campaign, table.master, table.player, random.Random(seed)

    def answer():
        for asked in rng.sample(campaign.asked(master), k=min(1, len(campaign.asked(master)))):
            campaign.answer(master, asked.id, rng.randint(1, 6))

    def correct():
        if slip := campaign.corrections.last_throw(master):
            campaign.corrections.correct(master, slip.id, rng.randint(1, 6))

    def remove_a_handout():
        if handouts := campaign.journal.handouts(master):
            campaign.journal.remove_handout(master, rng.choice(handouts).id)

    def rewind():
        commits = [commit.id for commit in campaign.history.backwards()]
        campaign.rewinder.rewind_before(master, rng.choice(commits[:8]))

    changes = [
        *[lambda: campaign.submit(player, RollDice(f"1d6+{rng.randint(1, 3)}", table.alrik))] * 3,
        *[answer] * 3,
        *[lambda: campaign.journal.say(player, str(rng.randint(1, 3)))] * 2,
        lambda: campaign.journal.hand_out(master, str(rng.randint(1, 3)), ""),
        lambda: campaign.undo(master),
        lambda: campaign.redo(master),
        correct,
        remove_a_handout,
        rewind,
    ]
    searches = {}
    for step in range(120):
        with suppress(Refusal):
            rng.choice(changes)()
        if step % 30 == 0:
            searches = {words: Search(campaign, player, words, ENGLISH) for words in ("", "2")}
        for words, search in searches.items():
            if rng.random() < 0.8:
                search.advance()
            else:
                assert finish(search) == finish(Search(campaign, player, words, ENGLISH))
