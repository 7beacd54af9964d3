import pytest

from tischrunde.campaign.journal.posts import Person
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.web.chronicle.chat_commands import ChatMessage, parse_line


def people(**names):
    return [Person(seat, False, Name(name, name)) for seat, name in names.items()]


@pytest.mark.parametrize(
    ("line", "to", "text"),
    [
        ("/t Gropp run", "short", "run"),
        ("/t gropp der Wirt lügt", "short", "der Wirt lügt"),
        ("/t Gropp der Grobe run", "long", "run"),
        ("/t Gropp: der Grobe lügt", "short", "der Grobe lügt"),
    ],
)
def test_a_whole_name_comes_before_the_first_word_of_another(line, to, text):
    company = people(long="Gropp der Grobe", short="Gropp")
    assert parse_line(line, company, None, ENGLISH) == ChatMessage(text, to)


def test_a_first_word_that_two_share_reaches_neither():
    company = people(one="Gropp der Grobe", two="Gropp der Feine")
    with pytest.raises(Refusal, match="Gropp der Grobe, Gropp der Feine"):
        parse_line("/t Gropp run", company, None, ENGLISH)


def test_a_player_is_reached_by_the_name_of_any_of_their_figures(table):
    table.campaign.seating.claim(table.player, table.figure("Ylva").id)
    company = table.campaign.journal.addressees(table.master, every_figure=True)
    assert parse_line("/t Ylva run", company, None, ENGLISH) == ChatMessage("run", table.player)


def test_a_name_is_known_in_both_languages():
    company = [Person("long", False, Name("Gropp der Grobe", "Gropp the Rough"))]
    company += people(short="Gropp")
    assert parse_line("/t Gropp der Grobe run", company, None, ENGLISH) == ChatMessage(
        "run", "long"
    )
