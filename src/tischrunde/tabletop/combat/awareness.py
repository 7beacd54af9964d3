"""Unaware creatures, who stay out of a fight until they see an enemy or are hurt."""

from collections.abc import Iterable

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    SceneId,
    World,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.tabletop.figures.unplayed import with_unplayed, without_unplayed
from tischrunde.tabletop.map.lighting import makes_out


def enemy_in_sight(world: World, figure: Figure) -> Figure | None:
    """An enemy whom the figure sees. One that is hidden, or in fog laid by hand, sees nobody."""
    scene = world.scene
    if scene is None or figure.at is None or figure.scene != scene.id or figure.hidden:
        return None
    if not scene.lifts_by_sight and world.fogged(figure):
        return None
    near = (f for f in world.fighters if world.are_enemies(figure, f) and not f.hidden)
    return next((enemy for enemy in near if makes_out(world, figure, enemy.hex)), None)


def sight_wakes(world: World) -> bool:
    """Whether the unaware wake by themselves: in a fight, and where the fog lifts by sight."""
    return world.fight is not None or (world.scene is not None and world.scene.lifts_by_sight)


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
    woken: bool = False
    """Whether they have seen an enemy, of which the game master is told."""

    def apply(self, world: World) -> World:
        alert = {key: evolve(world.figures[key], unaware=False) for key in self.figures}
        asleep = (world.figures[key] for key in self.figures)
        world = with_unplayed(world, (f for f in asleep if f.scene in world.scenes_in_play))
        return world.replace(figures={**world.figures, **alert})

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(*self.figures) if self.joins else ()

    def log_line(self, reader: Reader) -> Line | None:
        names = Joined(map(reader.name, self.figures))
        if self.joins:
            return Line(title=_("Joining the fight: {names}", names=names))
        return Line(text=_("No longer unaware: {names}", names=names)) if self.woken else None


class Lulled(GameMasterEvent, kind="lulled"):
    figure: FigureId

    def apply(self, world: World) -> World:
        unaware = evolve(world.figures[self.figure], unaware=True)
        world = world if world.fight else without_unplayed(world, self.figure)  # Posted anew.
        return world.without_plans(self.figure).with_figure(unaware)


async def alert(game: Game[World], figure: FigureId) -> None:
    """End a figure's unawareness, as when it has been hurt."""
    world, own = game.world, game.world.figures[figure]
    if own.unaware:
        there = world.fight is not None and own in world.standing.values()
        await Alerted((figure,), there and not world.is_neutral(own))


async def wake(game: Game[World], figures: Iterable[FigureId]) -> None:
    """End the unawareness of those who have seen an enemy."""
    if woken := tuple(figures):
        await Alerted(woken, joins=game.world.fight is not None, woken=True)


class Notice(Command, kind="notice"):
    sender = "rules"
    scene: SceneId | None = None
    """A scene of a split party, if it does not happen in the spotlight."""

    def setting(self, world: World) -> World:
        return world.from_scene(self.scene)

    async def run(self, game: Game[World]) -> None:
        await wake(game, stirring(game.world))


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
        if self.unaware and sight_wakes(world) and (enemy := enemy_in_sight(world, figure)):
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
