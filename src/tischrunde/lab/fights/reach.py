"""Who can take part in a fight at all, and whom walls keep out of it."""

from collections.abc import Iterator

from tischrunde.board import Terrain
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


def _rooms(world: World) -> Iterator[list[Figure]]:
    """The fighters, in groups that no wall divides."""
    board, left = world.board, world.fighters

    def cost(at: Hex) -> int | None:
        return None if board.terrain(at) is Terrain.WALL else 1

    while left:
        walk = Distances([left[0].hex], cost)
        yield [figure for figure in left if walk.of(figure.hex) is not None]
        left = [figure for figure in left if walk.of(figure.hex) is None]
