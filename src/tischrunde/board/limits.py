"""The bounds within which walls and doors are taken from outside."""

from collections.abc import Iterable
from itertools import chain

from tischrunde.board.ground import Board
from tischrunde.board.walls import MAX_WALLS, Walls
from tischrunde.hexes import ROW_HEIGHT, Point
from tischrunde.i18n import Refusal

MAX_WALL_LENGTH = 50_000
"""In hexes, of all walls and doors together. The time to find the barred steps grows with it."""
MAX_CROWDING = 2_000_000
"""The time to work out what is seen grows with the pairs of walls that lie close together."""
MARGIN = 3
"""How many hexes a wall may reach beyond the outermost centres."""


def check_points(board: Board, points: Iterable[Point]) -> None:
    """Refuse points far from the map, and those that are no numbers."""
    east, south = board.width + MARGIN, board.height * ROW_HEIGHT + MARGIN
    if not all(-MARGIN <= x <= east and -MARGIN <= y <= south for x, y in points):
        raise Refusal("off-board", "That is beyond the edge of the map.")


def check_walls(board: Board) -> None:
    lines = (*board.walls.segments, *(door.span for door in board.doors))
    if len(board.walls.segments) > MAX_WALLS:
        raise Refusal("too-many-walls", "A map has at most {most} pieces of wall.", most=MAX_WALLS)
    check_points(board, chain.from_iterable(lines))
    if sum(line.length for line in lines) > MAX_WALL_LENGTH:
        raise Refusal(
            "too-many-walls",
            "The walls of a map are at most {most} hexes long in all.",
            most=MAX_WALL_LENGTH,
        )
    if Walls(lines).crowding > MAX_CROWDING:
        raise Refusal(
            "too-many-walls",
            "Too many pieces of wall are crowded into the same hexes. Draw them with less detail.",
        )
