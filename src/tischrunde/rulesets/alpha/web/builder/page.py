"""Alpha's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import FigureId, evolve
from tischrunde.i18n import Language, Money, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import warnings
from tischrunde.rulesets.alpha.rules.character.random_character import NAMES, rolled_up
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder import gear, person
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.rulesets.alpha.web.builder.state import bench_for
from tischrunde.web.kit import Node, node
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.builder import Builder, Recipe
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.tiles import number

STEPS = (
    (_("Attributes"), person.attributes),
    (_("Class"), person.character_class),
    (_("Dice rolls"), person.rolls),
    (facts.SKILLS, person.skills),
    (_("Shopping"), gear.gear),
    (_("Story"), person.story),
)


def summary(draft: Draft, say: Language) -> Node:
    tables, figure = draft.tables, draft.figure
    # An open random bonus is drawn at the end, so any category stands in for it.
    drawn = (figure.bonus_category or "melee") if draft.row.random_bonus else None
    found = warnings(tables, evolve(figure, money=draft.money_left, bonus_category=drawn))
    return node(
        "summary",
        node("heading summary-name", say(figure) or None),
        node("", say(dotted(draft.row, figure.weapon and tables.weapons[figure.weapon]))),
        node(
            "numbers",
            number(say, _("Hit points"), figure.max_health if draft.counted_throws else "–"),
            number(say, _("Armour"), facts.armour_against(tables, figure, "normal")),
            number(say, _("Movement"), derived.movement(tables, figure)),
            number(say, _("Money"), Money(draft.money_left)),
        ),
        node("muted", say(facts.load(tables, figure))),
        node("warnings", *(node("warning", say(warning)) for warning in found)),
    )


def builder(session: PageSession, done: Callable[[], None], figure: FigureId | None) -> None:
    Builder(bench_for(session, figure), Recipe(STEPS, summary, _roll_up, _finished), done)


def _finished(draft: Draft) -> Figure:
    return draft.rolled_out(SystemRandom()).finished()


def _roll_up(draft: Draft) -> Draft:
    """A name that the player typed stays."""
    model, throws = rolled_up(draft.tables, SystemRandom())
    unnamed = draft.name.strip() in ("", *NAMES)
    return (draft.named(model.name.de) if unnamed else draft).like(model, throws)
