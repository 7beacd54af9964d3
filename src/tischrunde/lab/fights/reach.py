"""Who can take part in a fight at all, and whom walls keep out of it."""

from collections.abc import Iterator

from tischrunde.board import Board
from tischrunde.engine import PARTY, Figure, World
from tischrunde.hexes import Distances, Hex


def walled_off(world: World) -> list[Figure]:
    """The figures who share no room with an enemy. If the party fights, only its rooms count.

    Water keeps nobody out, since it can be swum, flown or shot across.
    """
    contested = [
        room for room in _rooms(world) if any(world.are_enemies(room[0], other) for other in room)
    ]
    with_party = [room for room in contested if any(figure.side == PARTY for figure in room)]
    fighting = {figure.id for room in with_party or contested for figure in room}
    return [figure for figure in world.fighters if figure.id not in fighting]


def reachable(board: Board, start: Hex, steps: int) -> list[Hex]:
    """The hexes within so many steps of one, through no wall and no locked or secret door."""
    walk = _walk_from(board, start)
    return [at for at in board.hexes if (far := walk.of(at)) is not None and far <= steps]


def _walk_from(board: Board, start: Hex) -> Distances:
    return Distances([start], board.cost_unless_rock, board.with_doors_open.neighbours)


def _rooms(world: World) -> Iterator[list[Figure]]:
    """The fighters, in groups that no wall and no locked door divides."""
    left = world.fighters
    while left:
        walk = _walk_from(world.board, left[0].hex)
        yield [figure for figure in left if walk.of(figure.hex) is not None]
        left = [figure for figure in left if walk.of(figure.hex) is None]
