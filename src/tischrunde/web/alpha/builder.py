"""Alpha's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import FigureId, evolve
from tischrunde.rulesets.alpha import derived
from tischrunde.rulesets.alpha.creation import warnings
from tischrunde.rulesets.alpha.figure import Figure
from tischrunde.rulesets.alpha.rolling_up import NAMES, rolled_up
from tischrunde.web.alpha import builder_gear, builder_person, facts
from tischrunde.web.alpha.bench import bench_for
from tischrunde.web.alpha.draft import Draft
from tischrunde.web.kit import Node, node
from tischrunde.web.sheet.builder import Builder, Recipe
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.tiles import number
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Language, Money, _

STEPS = (
    (_("Attributes"), builder_person.attributes),
    (_("Class"), builder_person.character_class),
    (_("Dice rolls"), builder_person.rolls),
    (facts.SKILLS, builder_person.skills),
    (_("Shopping"), builder_gear.gear),
    (_("Story"), builder_person.story),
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


def builder(sitting: Sitting, done: Callable[[], None], figure: FigureId | None) -> None:
    Builder(bench_for(sitting, figure), Recipe(STEPS, summary, _roll_up, _finished), done)


def _finished(draft: Draft) -> Figure:
    return draft.rolled_out(SystemRandom()).finished()


def _roll_up(draft: Draft) -> Draft:
    """A name that the player typed stays."""
    model, throws = rolled_up(draft.tables, SystemRandom())
    unnamed = draft.name.strip() in ("", *NAMES)
    return (draft.named(model.name.de) if unnamed else draft).like(model, throws)
