import pytest

from tests.play.secrecy.conftest import table
from tischrunde.dice import parse
from tischrunde.i18n import GERMAN, Name
from tischrunde.rulesets.alpha.rules.character.between_fights import ListOddments
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.random_tables.editing import SetRandomTable
from tischrunde.web.notes.hits import find, sources
from tischrunde.web.notes.vocabulary import Vocabulary

__all__ = ["table"]


def hits(table, query):
    among = sources(table.world, table.campaign.journal.handouts(table.master))
    return find(among, query, GERMAN, 40)


def passage(hit):
    return "".join(f"[{words}]" if found else words for words, found in hit.passage)


def test_one_search_finds_every_kind_and_names_come_first(table):
    table.do(PrepareScene(Name("Anger", "Green"), Name("Die Glöckner streiten.", "Bells")))
    table.do(SetNote(table.foe, "Hat den **Glöckner** bestohlen"))
    table.do(Grant(table.hero, thing="Seil des Glöckners"))
    table.do(SetNote("goods.torch", "Vom Glöckner geweiht"))
    table.do(SetRandomTable("Der Glöckner trinkt\nNichts", "Gerüchte"))
    table.campaign.journal.save_handout(table.master, "Brief", "Lieber Glöckner")
    for query in ("glöckner", "GLOECKNER", "Glockner", "der glöckn"):
        kinds = [hit.source.kind for hit in hits(table, query)]
        assert kinds == ["thing", "scene", "figure", "row", "table", "handout"]
    (hit,) = hits(table, "bestohlen glöckner")
    assert passage(hit) == "Hat den [Glöckner] [bestohlen]"
    table.do(RemoveFigure(table.foe))
    assert hits(table, "bestohlen") == []


@pytest.mark.parametrize("table", ["alpha"], indirect=True)
def test_an_oddment_is_found_with_its_holder(table):
    table.do(ListOddments(table.hero, ("Glockenseil",)))
    (hit,) = hits(table, "glockenseil")
    assert GERMAN(hit.source.place).endswith(table.world.figures[table.hero].name.de)


def test_a_passage_is_cut_around_the_word_and_no_words_list_the_notes(table):
    table.do(SetNote(table.foe, "vorher " * 100 + "Mirko " + "nachher " * 100))
    (hit,) = hits(table, "mirko")
    assert passage(hit) == "… " + "vorher " * 8 + "[Mirko] " + "nachher " * 14 + "…"
    assert [hit.source.key for hit in hits(table, " ")] == [table.foe]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2W6+1 Schaden, dann 3d6.", ["2d6+1", "3d6"]),
        ("W20, 1 W6 − 1, 3W und d%", ["1d20", "1d6-1", "3d6", "1d100"]),
        ("2W6 × 10 Ss; 2W6 – 3 davon schlafen", ["2d6*10", "2d6"]),
        ("3D-Karte, 2 Wölfe, Raum A1W6, W0, 5 W", []),
        ("Nach den Gerüchten: Gerüchte im Krug (W6)", ["rumours", "inn", "1d6"]),
    ],
)
def test_dice_and_tables_in_a_text_can_be_tapped(text, expected):
    vocabulary = Vocabulary((), (("gerüchte", "rumours"), ("gerüchte im krug", "inn")))
    found = vocabulary.tappables(text)
    assert [str(parse(key)) if kind == "dice" else key for *_span, kind, key in found] == expected


def test_the_checks_of_the_rule_set_can_be_tapped(table):
    kinds = tuple(table.campaign.history.codec.commands["call-for-check"].rules.kinds(table.world))
    check = {"kerr": "IQ-Probe −2", "alpha": "Save against Magia"}[table.rules]
    found = Vocabulary(kinds, ()).tappables(f"Erst {check}, sonst 1W6 Schaden")
    assert [each.key for each in found] == [check, "1W6"]
