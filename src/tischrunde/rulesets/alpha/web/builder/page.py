"""Alpha's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import Figure, FigureId, evolve
from tischrunde.i18n import Language, Localizable, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import warnings
from tischrunde.rulesets.alpha.rules.character.random_character import NAMES, roll_character
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder import gear, person
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.web.kit import Node
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.builder import Builder, summary_html
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.phrases import dotted

STEPS = (
    (_("Attributes"), person.attributes),
    (_("Class"), person.character_class),
    (_("Dice rolls"), person.rolls),
    (facts.SKILLS, person.skills),
    (_("Shopping"), gear.gear),
    (_("Story"), BuilderState.name_and_story),
)


def _summary(draft: Draft, say: Language) -> Node:
    tables, figure = draft.tables, draft.figure
    # An open random bonus is drawn at the end, so any category stands in for it.
    drawn = (figure.bonus_category or "melee") if draft.class_row.random_bonus else None
    found = warnings(tables, evolve(figure, money=draft.money_left, bonus_category=drawn))
    description = dotted(draft.class_row, figure.weapon and tables.weapons[figure.weapon])
    numbers: list[tuple[Localizable, Localizable]] = [
        (_("Hit points"), figure.max_health if draft.counted_throws else "–"),
        (_("Armour"), facts.armour_against(tables, figure, "normal")),
        (_("Movement"), derived.movement(tables, figure)),
    ]
    return summary_html(draft, say, description, numbers, facts.load(tables, figure), found)


def builder(session: PageSession, done: Callable[[], None], figure: FigureId | None) -> None:
    Builder(BuilderState(session, Draft, figure), STEPS, _summary, _randomize, _finished, done)


def _finished(draft: Draft) -> Figure:
    return draft.with_missing_rolls(SystemRandom()).finished()


def _randomize(draft: Draft) -> Draft:
    """A random character in place of the draft. A name that the player typed stays."""
    model, throws = roll_character(draft.tables, SystemRandom())
    unnamed = draft.name.strip() in ("", *NAMES)
    return (draft.with_name(model.name.de) if unnamed else draft).with_values_of(model, throws)
