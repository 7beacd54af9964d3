"""A walk between fights: the followers trail along, and an exit at its end is asked for."""

from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import Any, TypeAlias

from tischrunde.engine import PARTY, Figure, FigureId, Game, World
from tischrunde.engine.world import W
from tischrunde.hexes import Hex, Reached, distance, path_to, waves
from tischrunde.tabletop.exploring.exits import ask_for_exit_underfoot
from tischrunde.tabletop.exploring.following import FollowerCutOff, LeaderChosen
from tischrunde.tabletop.map.pathfinding import SEARCH_LIMIT
from tischrunde.tabletop.map.walking import Path, Walker, natural_facing, walk

WalkerOf: TypeAlias = Callable[[W, Any], Walker | None]
"""A rule set's moves for a follower, or `None` if its rules keep the figure where it is."""

WIDEST_GAP = 2
"""A follower who is further than this from all of the file has been left behind."""


async def lead(
    game: Game[W],
    walker_of: WalkerOf[W],
    figure: FigureId,
    path: Path,
    facing: int,
    flies: bool = False,
) -> bool:
    """`walk` for a move of the figure's own choice. In a fight it is no more than that."""
    if game.world.fight or not path:
        return await walk(game, figure, path, facing, flies)
    if figure in game.world.leaders:
        await LeaderChosen(figure, None)
    start = game.world.figures[figure].hex
    arrived = await walk(game, figure, path, facing, flies)
    route = _route(game.world.figures[figure], start)
    for key in _in_line(game.world, figure, start):
        follower = game.world.figures[key]
        walker = walker_of(game.world, follower)
        if walker and (way := _way_behind(walker, route)):
            await walk(game, key, way, natural_facing(game.world, follower, way), walker.flies)
            route = _route(game.world.figures[key], follower.hex)
        elif walker and game.world.board.adjacent(follower.hex, route[-1]):
            route = (follower.hex,)
    for key in _stragglers(game.world, figure):
        await FollowerCutOff(key, figure)
    if arrived:
        await ask_for_exit_underfoot(game, figure)
    return arrived


def _route(figure: Figure, start: Hex) -> tuple[Hex, ...]:
    """The hexes on which the figure has really been since it set out from `start`."""
    return (start,) if figure.at == start else figure.trail


def _in_line(world: World, leader: FigureId, start: Hex) -> list[FigureId]:
    followers = world.followers_of(world.figures[leader])
    return [f.id for f in sorted(followers, key=lambda f: distance(f.hex, start))]


def _stragglers(world: World, leader: FigureId) -> list[FigureId]:
    file, behind = [world.figures[leader]], world.followers_of(world.figures[leader])
    for ahead in file:
        file += [f for f in behind if distance(f.hex, ahead.hex) <= WIDEST_GAP]
        behind = [f for f in behind if f not in file]
    return [f.id for f in behind]


def _way_behind(walker: Walker, route: tuple[Hex, ...]) -> Path:
    """The path over known ground onto the route ahead, and along it to the last free hex."""
    here = walker.figure.hex
    if walker.world.board.adjacent(here, route[-1]):
        return ()
    fog = walker.world.scene.fog if walker.world.scene else None

    def cost(at: Hex) -> int | None:
        return None if fog and walker.figure.side == PARTY and fog.covers(at) else walker.cost(at)

    places, reached = {at: index for index, at in enumerate(route)}, dict[Hex, Reached]()
    for wave in waves(here, SEARCH_LIMIT, cost, walker.ends, walker.around):
        reached |= wave
        if joins := [places[at] for at in wave if at in places]:
            onward = takewhile(walker.cost, route[max(joins) + 1 :])
            path = (*path_to(reached, route[max(joins)]), *onward)
            return tuple(dropwhile(lambda at: not walker.may_end(at), reversed(path)))[::-1]
    return ()
