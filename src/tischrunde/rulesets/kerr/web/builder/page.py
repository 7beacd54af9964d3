"""KERR's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import FigureId
from tischrunde.i18n import Language, Localizable, Percent, _
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx, adjusted_ma, protection
from tischrunde.rulesets.kerr.rules.character.random_character import roll_character
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import weapon_odds
from tischrunde.rulesets.kerr.web.builder import gear, person
from tischrunde.rulesets.kerr.web.builder.draft import Draft
from tischrunde.web.kit import Node
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.builder import Builder, summary_html
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.phrases import dotted, labelled

STEPS = (
    (_("Species"), person.species),
    (_("Profession"), person.profession),
    (_("Points"), person.points),
    (_("Skills"), person.skills),
    (_("Shopping"), gear.shopping),
    (_("Story"), BuilderState.name_and_story),
)


def builder(session: PageSession, done: Callable[[], None], figure: FigureId | None) -> None:
    rolled_names = {""}

    def randomize(draft: Draft) -> Draft:
        """A random character in place of the draft. A name that the player typed stays."""
        model = roll_character(draft.tables, SystemRandom())
        if draft.name.strip() in rolled_names:
            rolled_names.add(model.name.de)
            draft = draft.with_name(model.name.de)
        return draft.with_values_of(model)

    Builder(BuilderState(session, Draft, figure), STEPS, _summary, randomize, Draft.finished, done)


def _summary(draft: Draft, say: Language) -> Node:
    """The few numbers of a draft that matter in a fight."""
    tables, figure = draft.tables, draft.figure
    attack = weapon_odds(tables, figure, figure.weapon)
    numbers: list[tuple[Localizable, Localizable]] = [
        ("adj. DX", adjusted_dx(tables, figure)),
        ("MA", adjusted_ma(tables, figure)),
        (_("Protection"), protection(tables, figure)),
        (_("To hit"), "–" if attack.chance is None else Percent(attack.chance)),
    ]
    note = dotted(labelled(attack.name, attack.damage), attack.detail)
    return summary_html(draft, say, draft.description, numbers, note, warnings(tables, figure))
