"""Sitting a figure out while its player is away, and bringing it back."""

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Reader,
    World,
    evolve,
)
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.figures.roster import arrive
from tischrunde.tabletop.map.placement import arrival_place, is_in, require_approved


def sits_out(world: World, figure: Figure) -> bool:
    """Whether it is a member of the party that is in no scene, though one is shown."""
    absent = figure.scene is None and world.shown is not None
    return absent and figure.side == PARTY and figure.approved


def takes_part(world: World, figure: Figure) -> bool:
    """Whether it is in the scene that is shown, and on its map if it has one."""
    return world.shown is not None and is_in(world, figure, world.shown)


def with_companions(world: World, figure: FigureId) -> list[FigureId]:
    return [figure, *(f.id for f in world.figures.values() if f.master == figure)]


class SatOut(Event, kind="sat-out"):
    figure: FigureId

    def apply(self, world: World) -> World:
        away = evolve(world.figures[self.figure], scene=None, at=None, trail=())
        return world.without_plans(self.figure).with_figure(away)

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} sits out", name=reader.name(self.figure)))


class CameBack(Event, kind="came-back"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} is back", name=reader.name(self.figure)))


class SitOut(FigureCommand, kind="sit-out"):
    """Take a figure and its companions out of the scene, so that nobody waits for them."""

    sender = "game master"

    def check(self, world: World) -> None:
        if (figure := world.figure(self.figure)).scene is None:
            raise Refusal("off-map", "{name} is in no scene.", name=figure)

    async def run(self, game: Game[World]) -> None:
        for figure in with_companions(game.world, self.figure):
            if game.world.figures[figure].scene is not None:
                await SatOut(figure)


class ComeBack(Command, kind="come-back"):
    """Put a figure and its companions beside their friends."""

    sender = "game master"
    figure: FigureId

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        require_approved(figure)
        if takes_part(world, figure):
            raise Refusal("on-map", "{name} is already in the scene.", name=figure)
        if world.scene is None or (world.scene.board and arrival_place(world, figure) is None):
            raise Refusal("no-room", "First show a scene whose map has room.")

    async def run(self, game: Game[World]) -> None:
        for figure in with_companions(game.world, self.figure):
            if not takes_part(game.world, game.world.figures[figure]):
                await arrive(game, figure)
                await CameBack(figure)
