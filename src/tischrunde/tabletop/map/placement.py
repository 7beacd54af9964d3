"""Putting figures on the map, outside the rules of movement."""

import sys
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from tischrunde.board import Board, Terrain
from tischrunde.engine import (
    PARTY,
    Attitude,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    SceneId,
    SideId,
    World,
    evolve,
)
from tischrunde.hexes import Hex, distance, waves
from tischrunde.i18n import Refusal, _

EAST, WEST = 0, 3
_CLOSED = (Terrain.WALL, Terrain.UNKNOWN)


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


class FoundNoRoom(Event, kind="found-no-room"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} finds no room on the map", name=reader.name(self.figure)))


def free_hex_near(world: World, wanted: Hex) -> Hex | None:
    """The free, dry hex with the shortest walk from `wanted`. It is never behind a wall."""
    board, taken = world.board, {figure.at for figure in world.on_map}
    if board.terrain(wanted) in _CLOSED:
        ground, main = (
            (h for h in board.hexes if board.terrain(h) not in _CLOSED),
            _main_area(board),
        )
        wanted = min(ground, key=lambda h: (distance(h, wanted), h not in main), default=wanted)
    dry = (h for h in _by_walk(board, wanted) if board.terrain(h) not in (*_CLOSED, Terrain.WATER))
    return next((h for h in dry if h not in taken), None)


def _by_walk(board: Board, start: Hex) -> Iterator[Hex]:
    """Every hex that can be reached from `start`, the nearest first and those beyond water last."""

    def cost(at: Hex) -> int | None:
        terrain = board.terrain(at)
        return None if terrain in _CLOSED else len(board.hexes) if terrain is Terrain.WATER else 1

    return chain.from_iterable(waves(start, sys.maxsize, cost, around=board.neighbours))


@lru_cache(maxsize=1)
def _main_area(board: Board) -> frozenset[Hex]:
    """The largest stretch of the map that no wall divides."""
    largest, seen = frozenset[Hex](), set[Hex]()
    for start in board.hexes:
        if start not in seen and board.terrain(start) not in _CLOSED:
            area = frozenset(_by_walk(board, start))
            seen |= area
            largest = max(largest, area, key=len)
    return largest


def arrival_place(world: World, figure: Figure) -> tuple[Hex, int] | None:
    """The hex and facing of a newcomer: beside its master or a friend, else at `entry_place`."""
    if world.scene is None or world.scene.board is None:
        return None
    sides = {figure.side, PARTY if world.attitude(figure.side) is Attitude.ALLIED else None}
    if (rider := world.rider_of(figure.id)) and rider.at and rider.scene == world.shown:
        return rider.at, rider.facing
    friends = (f for f in world.on_map if f.side in sides and not f.hidden)
    for friend in sorted(friends, key=lambda f: (f.id != figure.master, f.side != figure.side)):
        if at := free_hex_near(world, friend.hex):
            return at, friend.facing
    # The party is never split up by a wall, which would show it what lies behind.
    if figure.side == PARTY and any(f.side == PARTY and not f.hidden for f in world.on_map):
        return None
    return entry_place(world, figure.side)


def entry_place(world: World, side: SideId) -> tuple[Hex, int] | None:
    """A place and facing at the party's entrance, or else at the side's edge of the map.

    Allies come with the party, and neutrals stand in the north, between the two fronts.
    """
    board, entrance = world.board, world.scene.entrance if world.scene else None
    attitude, middle = world.attitude(side), board.height // 2
    edge, facing = {
        Attitude.ALLIED: (Hex.at(1, middle), EAST),
        Attitude.NEUTRAL: (Hex.at(board.width // 2, middle // 2), WEST),
        Attitude.HOSTILE: (Hex.at(board.width - 2, middle), WEST),
    }[attitude]
    if attitude is not Attitude.ALLIED or entrance is None:
        main = _main_area(board)
        ground = (h for h in board.hexes if h in main)
        entrance = edge if edge in main else min(ground, key=partial(distance, edge), default=edge)
    at = free_hex_near(world, entrance)
    return None if at is None else (at, facing)


def is_in(world: World, figure: Figure, scene: SceneId) -> bool:
    """Whether it is in the scene, and on its map if it has one."""
    return figure.scene == scene and (figure.at is not None or world.scenes[scene].board is None)


def require_approved(figure: Figure) -> None:
    if not figure.approved:
        raise Refusal("not-approved", "The game master has to approve {name} first.", name=figure)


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
        require_approved(world.figure(self.figure))
        check_facing(self.facing)
        there = world.replace(shown=world.scene_by_id(self.scene).id) if self.scene else world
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
