from types import SimpleNamespace

import pytest

from tischrunde.campaign import Entry
from tischrunde.engine import Line
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import TargetNumber
from tischrunde.tabletop.game_master.house_rules import RulesChanged
from tischrunde.web.book.links import linked
from tischrunde.web.chronicle.cards import card_of

KERR = ruleset_named("kerr")


def links(*nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield from [node.link] if node.link else links(*node.children)


def test_a_card_links_its_event_and_each_modifier():
    aptitude = TargetNumber("dx", 12, (Modifier(-2, "ware", "leather"), Modifier(-1, "range")))
    line = Line(title="A shot", detail=aptitude.explained(KERR.load_tables()), event="attacked")
    card = card_of(Entry("1.0", 1, (line,)), ENGLISH, KERR.book())
    assert list(links(card)) == [
        "articles armour",
        "articles missiles",
        "articles attack armour missiles",
    ]


def test_only_a_refusal_by_a_rule_is_a_link():
    book = KERR.book()
    assert list(links(*linked(Refusal("too-weak", "No."), book, ENGLISH))) == ["articles weapons"]
    assert linked(Refusal("bad-name", "No."), book, ENGLISH) == ["No."]


@pytest.mark.parametrize(
    ("cause", "article"),
    [
        ("ambience", "schools"),
        ("material", "schools"),
        ("practice", "learning"),
        ("situation", "conditions"),
    ],
)
def test_a_named_modifier_leads_to_its_own_rule(cause, article):
    words = Modifier(3, cause).explained(KERR.load_tables())
    assert list(links(*linked(words, KERR.book(), ENGLISH))) == [f"articles {article}"]


def test_a_rule_change_leads_to_what_changed():
    line = Line(title="The rules change", event="rules-changed", changed=("weapons.club.price",))
    card = card_of(Entry("1.0", 1, (line,)), ENGLISH, KERR.book())
    assert list(links(card)) == ["values weapons.club.price"]


@pytest.mark.parametrize(("game_master", "count"), [(True, 2), (False, 1)])
def test_a_rule_change_links_only_what_the_reader_may_know(game_master, count):
    changes = Change("weapons.club.min_st", 11, 9), Change("creatures.ghoul.st", 10, 11)
    world = SimpleNamespace(tables=KERR.load_tables())
    reader = SimpleNamespace(world=world, viewer=SimpleNamespace(game_master=game_master))
    line = RulesChanged(changes).log_line(reader)
    assert line.changed == ("weapons.club.min_st", "creatures.ghoul.st")[:count]
