"""Putting figures on the map, outside the rules of movement."""

from tischrunde.board import Terrain
from tischrunde.engine import PARTY, Command, Event, FigureId, Game, SceneId, SideId, World, evolve
from tischrunde.hexes import Hex, distance
from tischrunde.wording import Refusal

EAST, WEST = 0, 3


class Placed(Event, kind="placed"):
    figure: FigureId
    scene: SceneId | None
    at: Hex | None
    facing: int

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        return world.with_figure(
            evolve(
                figure,
                scene=self.scene,
                at=self.at,
                facing=self.facing,
                trail=(),
                surrendered=figure.surrendered and bool(world.fight and figure.at and self.at),
            )
        )


def free_hex_near(world: World, wanted: Hex) -> Hex | None:
    board, taken = world.board, {figure.at for figure in world.on_map}
    closed = (Terrain.WALL, Terrain.WATER, Terrain.UNKNOWN)
    free = (h for h in board.hexes if h not in taken and board.terrain(h) not in closed)
    return min(free, key=lambda h: distance(h, wanted), default=None)


def arrival(world: World, side: SideId) -> tuple[Hex, int] | None:
    """A place and facing for a newcomer: beside its friends, or else at its side's edge."""
    if world.scene is None or world.scene.board is None:
        return None
    friend = next((f for f in world.on_map if f.side == side and not f.hidden), None)
    column, facing = (1, EAST) if side == PARTY else (world.board.width - 2, WEST)
    at = free_hex_near(world, friend.hex if friend else Hex.at(column, world.board.height // 2))
    return None if at is None else (at, friend.facing if friend else facing)


def check_facing(facing: int | None) -> None:
    if facing is not None and facing not in range(6):
        raise Refusal("bad-facing", "A facing is a number from 0 to 5.")


def check_room(world: World, at: Hex, figure: FigureId | None = None) -> None:
    if world.board.terrain(at) is Terrain.WALL:
        raise Refusal("no-room", "Nobody can stand there.")
    other = world.standing.get(at)
    if other and other.id != figure:
        raise Refusal("occupied", "{name} is standing there.", name=other)


class Place(Command, kind="place"):
    """Put a figure on any free hex of a scene, by default the one that is shown."""

    sender = "game master"
    figure: FigureId
    at: Hex
    facing: int | None = None
    scene: SceneId | None = None

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_facing(self.facing)
        there = world.but(shown=world.prepared(self.scene).id) if self.scene else world
        check_room(there, self.at, self.figure)

    async def run(self, game: Game[World]) -> None:
        facing = game.world.figures[self.figure].facing if self.facing is None else self.facing
        await Placed(self.figure, self.scene or game.world.shown, self.at, facing)


class MakeRoom(Command, kind="make-room"):
    sender = "rules"
    figure: FigureId

    async def run(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        await Placed(figure.id, figure.scene, free_hex_near(game.world, figure.hex), figure.facing)
