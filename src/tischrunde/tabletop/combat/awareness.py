"""Unaware creatures, who stay out of a fight until they see an enemy or are hurt."""

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    World,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Joined, Refusal, _


def enemy_in_sight(world: World, figure: Figure) -> Figure | None:
    """An enemy whom the figure sees. Sight is mutual: one that is hidden or in fog sees nobody."""
    if figure.at is None or figure.scene != world.shown or world.concealed(figure):
        return None
    near = (f for f in world.fighters if world.are_enemies(figure, f) and not f.hidden)
    return next((enemy for enemy in near if world.board.sees(figure.hex, enemy.hex)), None)


def stirring(world: World) -> tuple[FigureId, ...]:
    """The unaware who see an enemy, and so join a fight if there is one."""
    if world.has_no_secrets:  # Being unaware is one.
        return ()
    unaware = (figure for figure in world.standing.values() if figure.unaware)
    return tuple(figure.id for figure in unaware if enemy_in_sight(world, figure))


class Alerted(Event, kind="alerted"):
    figures: tuple[FigureId, ...]
    joins: bool
    """Whether that brings them into a fight."""

    def apply(self, world: World) -> World:
        alert = {key: evolve(world.figures[key], unaware=False) for key in self.figures}
        return world.replace(figures={**world.figures, **alert})

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(*self.figures) if self.joins else ()

    def log_line(self, reader: Reader) -> Line | None:
        names = Joined(map(reader.name, self.figures))
        return Line(title=_("Joining the fight: {names}", names=names)) if self.joins else None


class Lulled(GameMasterEvent, kind="lulled"):
    figure: FigureId

    def apply(self, world: World) -> World:
        unaware = evolve(world.figures[self.figure], unaware=True)
        return world.without_plans(self.figure).with_figure(unaware)


async def alert(game: Game[World], figure: FigureId) -> None:
    """End a figure's unawareness, as when it has been hurt."""
    world, own = game.world, game.world.figures[figure]
    if own.unaware:
        there = world.fight is not None and own in world.standing.values()
        await Alerted((figure,), there and not world.is_neutral(own))


class Notice(Command, kind="notice"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        await Alerted(stirring(game.world), joins=True)


class SetUnaware(Command, kind="set-unaware"):
    sender = "game master"
    figure: FigureId
    unaware: bool

    @property
    def occupies(self) -> str | None:
        return self.figure if self.unaware else None

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if self.unaware and figure.side == PARTY:
            raise Refusal("own-side", "Those of the party are never unaware.")
        if self.unaware and world.fight and (enemy := enemy_in_sight(world, figure)):
            raise Refusal(
                "sees-an-enemy",
                "{name} sees {enemy} and would join the fight at once. "
                "To keep the figure out, make it neutral.",
                name=figure,
                enemy=enemy,
            )

    async def run(self, game: Game[World]) -> None:
        if self.unaware:
            await Lulled(self.figure)
        else:
            await alert(game, self.figure)
