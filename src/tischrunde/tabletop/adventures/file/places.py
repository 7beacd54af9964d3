"""The file's notation for places, corners and shapes on a map.

It is that of squared paper: the square "4,7" holds the hex in column 4 and row 7, counted from 1.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, TypeAlias

import shapely
from shapely.geometry.base import BaseGeometry

from tischrunde.board import Board, Terrain
from tischrunde.board.ground import MAX_SIDE_LENGTH
from tischrunde.board.plans import DECIMALS
from tischrunde.board.walls import MAX_WALLS
from tischrunde.hexes import Hex, Point, Segment
from tischrunde.hexes.plane import ROW_HEIGHT
from tischrunde.i18n import Refusal
from tischrunde.rulebook.files.fields import too_many
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.files.values import read_text

Compass: TypeAlias = Literal["north", "east", "south", "west"]

MAX_SHAPES = 200
MAX_CORNERS = 1_400
"""In one list of shapes. Joining them takes time with the square of this."""
MAX_WALL_TEXT = 30 * MAX_WALLS
MAX_TERRAIN_TEXT = 3 * MAX_SIDE_LENGTH**2

_LEFT = 0.75
"""Where the plane's x of 0 lies. The centres of a column's hexes zigzag around a whole number."""
_FINE_DECIMALS = 6
_NUMBER = r"-?[0-9]{1,3}(?:\.[0-9]{1,9})?"
_CIRCLE = re.compile(r"(\S+) r ?([0-9]{1,3}(?:\.[0-9]{1,6})?)")


def _words(value: object, limit: int = 20 * MAX_CORNERS) -> list[str]:
    if not isinstance(value, str):
        raise Refusal("bad-place", 'Put places in quotation marks, as column and row: "4,7".')
    return " ".join(read_text(value, limit).split()).replace(", ", ",").split()


def _pair(word: str, number: str = _NUMBER) -> tuple[float, float]:
    if not (found := re.fullmatch(f"({number}),({number})", word)):
        raise Refusal(
            "bad-place",
            '“{text}” is no place. Write column and row, such as "4,7".',
            text=truncate(word),
        )
    return float(found[1]), float(found[2])


def _point(x: float, y: float) -> Point:
    """A corner is as exact as a dug wall's, so that the two meet, unless it has more digits."""
    across, down = (DECIMALS if round(n, DECIMALS) == n else _FINE_DECIMALS for n in (x, y))
    return Point(round(x - _LEFT, across), round((y - 1) * ROW_HEIGHT, down))


def _corners(words: Iterable[str]) -> list[Point]:
    return [_point(*_pair(word)) for word in words]


def _listed(value: object, most: int) -> list[object]:
    entries = value if isinstance(value, list) else [value]
    if len(entries) > most:
        raise too_many(most)
    return entries


def read_size(value: object) -> tuple[int, int]:
    """Columns and rows, also as the table shows them.

    >>> read_size("20,15") == read_size("20 × 15") == read_size("20x15") == (20, 15)
    True
    """
    return _whole_pair(re.sub(" ?[x×] ?", ",", " ".join(_words(value))))


def _whole_pair(text: str) -> tuple[int, int]:
    columns, rows = _pair(text, "[0-9]{1,4}")
    return int(columns), int(rows)


def read_place(value: object) -> Hex:
    """The hex at a place.

    >>> read_place("4,7") == Hex.at(3, 6)
    True
    """
    column, row = _whole_pair(" ".join(_words(value)))
    return Hex.at(column - 1, row - 1)


def read_places(value: object) -> tuple[Hex, ...]:
    words = [word for entry in _listed(value, MAX_SHAPES) for word in _words(entry)]
    return tuple(map(read_place, _listed(words, MAX_SHAPES)))


def read_span(value: object) -> Segment:
    corners = _corners(_words(value))
    if len(corners) != 2:
        raise Refusal("bad-place", 'Write two corners, such as "6.5,3.5 6.5,4.5".')
    return Segment(*corners)


def side_of(at: Hex, side: Compass, width: int) -> Segment:
    """One side of a place's square, lengthened to `width` squares to the right or downwards."""
    x = at.column + (1.5 if side == "east" else 0.5)
    y = at.row + (1.5 if side == "south" else 0.5)
    upright = side in ("east", "west")
    return Segment(_point(x, y), _point(x, y + width) if upright else _point(x + width, y))


def read_walls(value: object) -> tuple[Segment, ...]:
    walls: list[Segment] = []
    for line in _listed(value, MAX_WALLS):
        corners = _corners(_words(line, MAX_WALL_TEXT))
        if len(corners) < 2:
            raise Refusal("bad-place", 'A wall needs two corners or more: "6.5,1.5 6.5,5.5".')
        walls += (Segment(a, b) for a, b in pairwise(corners) if a != b)
        if len(walls) > MAX_WALLS:
            raise too_many(MAX_WALLS)
    return tuple(walls)


def read_shapes(value: object) -> tuple[BaseGeometry, ...]:
    shapes = tuple(_shape(_words(entry)) for entry in _listed(value, MAX_SHAPES))
    if shapely.get_num_coordinates(shapes).sum() > MAX_CORNERS:
        raise Refusal("bad-shape", "These shapes have too many corners. Use fewer or simpler ones.")
    return shapes


def _shape(words: list[str]) -> BaseGeometry:
    text = " ".join(words)
    shape: BaseGeometry = shapely.Polygon()
    if circle := _CIRCLE.fullmatch(text):
        shape = shapely.Point(_point(*_pair(circle[1]))).buffer(float(circle[2]), quad_segs=6)
    elif len(words) == 2:
        xs, ys = zip(*map(_pair, words), strict=True)
        near, far = _point(min(xs) - 0.5, min(ys) - 0.5), _point(max(xs) + 0.5, max(ys) + 0.5)
        shape = shapely.box(*near, *far)
    elif len(words) > 2:
        shape = shapely.Polygon(_corners(words))
    if shape.is_empty or not shape.is_valid:
        raise Refusal(
            "bad-shape",
            '“{text}” is no shape. Write a rectangle "2,2 6,5", a circle "4,4 r3", '
            "or the corners of a polygon whose sides do not cross.",
            text=truncate(text),
        )
    return shape


def read_terrain(value: object) -> Board:
    text = read_text(value, MAX_TERRAIN_TEXT)
    if Terrain.UNKNOWN.symbol in text:
        raise Refusal("fog-drawn", "Fog is not drawn. Replace each “?” in the terrain.")
    return Board(tuple("".join(line.split()) for line in text.splitlines() if line.strip()))


def place_text(at: Hex) -> str:
    return f"{at.column + 1},{at.row + 1}"


def corners_text(corners: Iterable[Point]) -> str:
    """The corners, with no more digits than it takes to read the same points again."""
    return " ".join(map(_corner_text, corners))


def _corner_text(corner: Point) -> str:
    x, y = corner.x + _LEFT, corner.y / ROW_HEIGHT + 1
    spellings = [round(y, digits) for digits in range(_FINE_DECIMALS + 2)]
    y = next((n for n in spellings if _point(x, n).y == corner.y), spellings[-1])
    return ",".join(f"{n:.{_FINE_DECIMALS + 1}f}".rstrip("0").rstrip(".") for n in (x, y))


def walls_text(walls: Iterable[Segment]) -> Iterator[str]:
    """A line of corners for each run of walls that follow on one another."""
    run: list[Point] = []
    for start, end in walls:
        if run and run[-1] != start:
            yield corners_text(run)
            run = []
        run += (end,) if run else (start, end)
    if run:
        yield corners_text(run)
