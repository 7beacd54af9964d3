"""KERR's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.character.random_character import rolled_up
from tischrunde.rulesets.kerr.web.builder import gear, person
from tischrunde.rulesets.kerr.web.builder.draft import Draft
from tischrunde.rulesets.kerr.web.builder.state import bench_for
from tischrunde.rulesets.kerr.web.builder.summary import summary
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.builder import Builder, Recipe

STEPS = (
    (_("Species"), person.species),
    (_("Profession"), person.profession),
    (_("Points"), person.points),
    (_("Skills"), person.skills),
    (_("Shopping"), gear.shopping),
    (_("Story"), person.story),
)


def builder(session: PageSession, done: Callable[[], None], figure: FigureId | None) -> None:
    rolled_names = {""}

    def roll_up(draft: Draft) -> Draft:
        """A name that the player typed stays."""
        model = rolled_up(draft.tables, SystemRandom())
        if draft.name.strip() in rolled_names:
            rolled_names.add(model.name.de)
            draft = draft.named(model.name.de)
        return draft.like(model)

    Builder(bench_for(session, figure), Recipe(STEPS, summary, roll_up, Draft.finished), done)
