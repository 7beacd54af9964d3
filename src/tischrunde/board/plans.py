"""Floor plans: from the outlines of rooms to walls, with solid rock all around."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from tischrunde.board.doors import Door
from tischrunde.board.ground import Board
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import Walls, standpoint
from tischrunde.hexes import Hex, Point, Segment

DECIMALS = 3
"""Walls are stored to a thousandth of a hex."""
GRID = 10**-DECIMALS
PILLAR_RADIUS = 0.4


def segments_of(lines: BaseGeometry) -> Iterator[Segment]:
    """The straight pieces of a line, or of several."""
    for line in shapely.get_parts(lines):
        corners = shapely.get_coordinates(line).round(DECIMALS).tolist()
        yield from (Segment(Point(*a), Point(*b)) for a, b in pairwise(corners) if a != b)


def hexes_in(board: Board, area: BaseGeometry) -> list[Hex]:
    inside = shapely.contains_xy(area, [standpoint(h) for h in board.hexes])
    return [h for h, within_area in zip(board.hexes, inside, strict=True) if within_area]


def dug_out(
    columns: int, rows: int, floors: Iterable[BaseGeometry], doors: Iterable[Door] = ()
) -> Board:
    """A board of rock with these floors in it. Floors that touch or overlap become one."""
    floor = shapely.union_all(list(floors), grid_size=GRID).simplify(0)
    blank = Board.blank(columns, rows)
    rock = set(blank.hexes).difference(hexes_in(blank, floor))
    walls = Walls(() if floor.is_empty else tuple(segments_of(floor.boundary)))
    return Board(blank.painted(rock, Terrain.WALL).rows, walls, tuple(doors))
