"""The game master speaks as a figure."""

import pytest

from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.tabletop.game_master.overrides import SetHidden


def heard(table, say=ENGLISH):
    (line,) = next(table.campaign.chronicle(table.player)).lines
    return say(line.title), say(line.text)


def test_players_hear_the_figure_also_after_a_restart(table):
    table.campaign.journal.say(table.master, "Leave!", table.figure("Ghoul 1").id)
    table.restart()
    assert heard(table) == ("Ghoul 1", "Leave!")
    assert heard(table, GERMAN) == ("Ghul 1", "Leave!")


def test_without_a_figure_it_is_the_game_master(table):
    table.campaign.journal.say(table.master, "It rains.")
    assert heard(table) == ("Game master", "It rains.")


def test_a_hidden_figure_is_a_voice_and_stays_one_when_it_appears(table):
    ghoul = table.figure("Ghoul 1").id
    table.campaign.submit(table.master, SetHidden(ghoul, hidden=True))
    table.campaign.journal.say(table.master, "Boo.", ghoul)
    assert heard(table) == ("A voice", "Boo.")
    table.campaign.submit(table.master, SetHidden(ghoul, hidden=False))
    (post,) = table.campaign.journal.posts(table.player)
    assert (ENGLISH(post.speaker.label), post.speaker.figure) == ("A voice", None)


def test_a_figure_can_whisper(table):
    table.campaign.journal.whisper(table.master, table.player, "Psst", table.figure("Ghoul 1").id)
    assert heard(table) == ("Ghoul 1 → Alrik", "Psst")


def test_a_player_speaks_for_nobody_else_and_nobody_for_a_figure_that_is_gone(table):
    with pytest.raises(Refusal, match="do not play"):
        table.campaign.journal.say(table.player, "I give up.", table.figure("Ghoul 1").id)
    with pytest.raises(Refusal, match="not at the table"):
        table.campaign.journal.say(table.master, "Hello?", "nobody")
    assert list(table.campaign.journal.posts(table.master)) == []
