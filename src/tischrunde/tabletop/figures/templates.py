"""Figures whose values were copied from the tables, and bringing them in line with other tables.

A figure's template is what the tables alone make of it. Where the figure differs from the template
that it was made from, the value is its own: an edit, a wound, or an arrow that it has shot.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Generic

from tischrunde.engine import Command, Event, Figure, FigureId, Game, Line, Reader, World, evolve
from tischrunde.engine.merging import merged
from tischrunde.engine.world import W
from tischrunde.i18n import _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import with_values
from tischrunde.tabletop.figures.roster import F
from tischrunde.tabletop.game_master.harm import check_chosen

Template = Callable[[Any, Any], Figure]
"""`RuleSet.template`."""


def remade(template: Template, world: World, figure: Figure, tables: BaseTables) -> Figure:
    """The figure as if made from `tables`, keeping its own edits, its name and its wounds."""
    made_from = with_values(world.tables, world.former_values.get(figure.id, {}))
    old, new = template(made_from, figure), template(tables, figure)
    if old == new:
        return figure
    result = merged(old, figure, new)
    gain = result.max_health - figure.max_health
    # As when the game master edits it, this neither fells nor raises anyone.
    health = max(1, figure.health + gain) if figure.health > 0 else figure.health
    result = evolve(result, name=figure.name, health=health)
    for item in {*figure.items, *new.items}:
        result = result.with_items(item, 0)  # It cannot go on using what it no longer has.
    return result.refit(tables)


def outdated(template: Template, world: World) -> list[Figure]:
    """The figures that an update would change, without fallen creatures."""
    figures = (world.figures[key] for key in world.former_values if key in world.figures)
    return [
        figure
        for figure in figures
        if figure.health > 0 or not figure.creature
        if remade(template, world, figure, world.tables) != figure
    ]


class FigureUpdated(Event, Generic[F], kind="figure-updated"):
    figure: FigureId
    updated: F

    def apply(self, world: World) -> World:
        others = {key: values for key, values in world.former_values.items() if key != self.figure}
        return world.with_figure(self.updated).replace(former_values=others)

    def log_line(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        return Line(title=_("The game master changes {name}", name=reader.name(self.figure)))


class UpdateFigures(Command[W]):
    """Give figures the present tables' values. A subclass has a `kind` and a `template`."""

    sender = "game master"
    template: ClassVar[Template]

    figures: tuple[FigureId, ...]

    def _updated(self, world: W, figure: FigureId) -> Figure:
        return remade(type(self).template, world, world.figure(figure), world.tables)

    def check(self, world: W) -> None:
        check_chosen(world, self.figures)
        for figure in self.figures:
            self._updated(world, figure)

    async def run(self, game: Game[W]) -> None:
        for figure in self.figures:
            await FigureUpdated(figure, self._updated(game.world, figure))
