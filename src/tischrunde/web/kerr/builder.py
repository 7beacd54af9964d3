"""KERR's character builder."""

from collections.abc import Callable
from random import SystemRandom

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rolling_up import rolled_up
from tischrunde.web.kerr import builder_gear, builder_person
from tischrunde.web.kerr.bench import bench_for
from tischrunde.web.kerr.draft import Draft
from tischrunde.web.kerr.summary import summary
from tischrunde.web.sheet.builder import Builder, Recipe
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _

STEPS = (
    (_("Species"), builder_person.species),
    (_("Profession"), builder_person.profession),
    (_("Points"), builder_person.points),
    (_("Skills"), builder_person.skills),
    (_("Shopping"), builder_gear.shopping),
    (_("Story"), builder_person.story),
)


def builder(sitting: Sitting, done: Callable[[], None], figure: FigureId | None) -> None:
    rolled_names = {""}

    def roll_up(draft: Draft) -> Draft:
        """A name that the player typed stays."""
        model = rolled_up(draft.tables, SystemRandom())
        if draft.name.strip() in rolled_names:
            rolled_names.add(model.name.de)
            draft = draft.named(model.name.de)
        return draft.like(model)

    Builder(bench_for(sitting, figure), Recipe(STEPS, summary, roll_up, Draft.finished), done)
