"""Where a door fits, the gap that it cuts into a wall, and closing that gap again."""

from collections.abc import Iterator
from itertools import combinations
from math import cos, dist, pi, sin

import shapely
from shapely.geometry.base import BaseGeometry

from tischrunde.board.carving import (
    TOUCHING,
    is_floor,
    lines_near,
    sides_of,
    with_wall,
    without_walls,
)
from tischrunde.board.ground import Board
from tischrunde.board.plans import DECIMALS
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import standpoint
from tischrunde.hexes import Hex, Point, Segment, hex_at, neighbours
from tischrunde.i18n import Refusal

WIDTH = 1.0
"""Of a door in a wall."""
NARROWEST, WIDEST = 0.4, 2.7
"""The passages that a door is put across."""
_AIM = 0.45
"""By how much a tap may miss."""
_CLEARANCE = 0.02
_DEAD_END, _OFF_THE_CORNERS = 2.0, 0.4
"""What counts against a door with rock behind it, and one that could stand at a passage's mouth."""


def doorway_at(board: Board, tap: Point) -> Segment:
    """The span of the door that a tap means: in the wall there, or across the passage."""
    near = shapely.MultiLineString(lines_near(board.walls.segments, shapely.Point(tap), WIDEST))
    found = (*_in_walls(board, near, tap), *_across(board, near, tap))
    doors = shapely.MultiLineString([door.span for door in board.doors])
    choices = [
        (demerit, span) for demerit, span in found if not _inner(span).dwithin(doors, _CLEARANCE)
    ]
    if not choices:
        raise Refusal("no-doorway", "No door fits there. Tap a wall or a narrow passage.")
    return min(choices)[1]


def with_gap(board: Board, *spans: Segment) -> Board:
    """The board without the wall between each door's ends, also if that is curved."""
    return without_walls(board, shapely.union_all([_lens(span) for span in spans]))


def _lens(span: Segment) -> BaseGeometry:
    (a, b), (x, y) = span, span.middle
    bulge = min(0.3, 0.3 / span.length)
    across, down = (a.y - b.y) * bulge, (b.x - a.x) * bulge
    return shapely.Polygon([a, (x + across, y + down), b, (x - across, y - down)])


def without_gap(board: Board, span: Segment) -> Board:
    """The board after a door has gone: a wall is closed again, and a passage stays open."""
    walls = board.walls.segments

    def is_loose(end: Point) -> bool:
        meeting = lines_near(walls, shapely.Point(end))
        return len(meeting) == 1 and min(dist(end, tip) for tip in meeting[0]) <= TOUCHING

    in_wall = any(map(is_loose, span)) or not all(is_floor(board, s) for s in sides_of(span))
    return with_wall(board, shapely.LineString(span)) if in_wall else board


def _in_walls(board: Board, near: BaseGeometry, tap: Point) -> Iterator[tuple[float, Segment]]:
    spot = shapely.Point(tap)
    for line in shapely.get_parts(shapely.line_merge(near)):
        for wall in _unbent(line):
            if (miss := wall.distance(spot)) <= _AIM and wall.length >= NARROWEST:
                width = min(WIDTH, wall.length)
                start = min(max(wall.project(spot) - width / 2, 0), wall.length - width)
                span = _span(wall.interpolate(start), wall.interpolate(start + width))
                if span.length >= NARROWEST:
                    through = _leads_through(with_gap(board, span), span)
                    yield miss + (0 if through else _DEAD_END), span


def _unbent(line: BaseGeometry) -> Iterator[shapely.LineString]:
    """The parts of a wall between its sharp corners. No door goes round one."""
    corners = shapely.get_coordinates(line).tolist()
    start = 0
    for i in range(1, len(corners) - 1):
        (ax, ay), (bx, by), (cx, cy) = corners[i - 1 : i + 2]
        ahead = (bx - ax) * (cx - bx) + (by - ay) * (cy - by)
        if ahead < 0.5 * dist((ax, ay), (bx, by)) * dist((bx, by), (cx, cy)):
            yield shapely.LineString(corners[start : i + 1])
            start = i
    yield shapely.LineString(corners[start:])


def _across(board: Board, near: BaseGeometry, tap: Point) -> Iterator[tuple[float, Segment]]:
    spot = shapely.Point(tap)
    corners = sorted(
        set(map(tuple, shapely.get_coordinates(near).tolist())), key=lambda c: dist(c, tap)
    )
    pairs = (_span(*map(shapely.Point, pair)) for pair in combinations(corners[:12], 2))
    spans = {span: 0.0 for span in pairs if shapely.LineString(span).distance(spot) <= _AIM}
    spans = dict.fromkeys(_chords(board, near, tap), _OFF_THE_CORNERS) | spans
    for span, demerit in spans.items():
        fits = NARROWEST <= span.length <= WIDEST and not _inner(span).dwithin(near, _CLEARANCE)
        if fits and _leads_through(board, span):
            yield span.length / 2 + dist(span.middle, tap) / 2 + demerit, span


def _chords(board: Board, near: BaseGeometry, tap: Point) -> Iterator[Segment]:
    """The lines from wall to wall that pass between the tapped hex and its nearest neighbour."""
    here = hex_at(tap)
    ways = [h for h in neighbours(here) if board.adjacent(here, h) and _is_ground(board, h)]
    if not ways:
        return
    other = min(map(standpoint, ways), key=lambda centre: dist(centre, tap))
    x, y = Segment(standpoint(here), other).middle
    for turn in range(12):
        across, down = WIDEST * cos(turn * pi / 12), WIDEST * sin(turn * pi / 12)
        rays = (shapely.LineString([(x, y), (x + way * across, y + way * down)]) for way in (1, -1))
        hits = [shapely.get_coordinates(near & ray).tolist() for ray in rays]
        if all(hits):
            yield _span(*(shapely.Point(min(h, key=lambda c: dist(c, (x, y)))) for h in hits))


def _inner(span: Segment) -> BaseGeometry:
    """A span without its ends, which touch the walls."""
    line = shapely.LineString(span)
    return shapely.LineString([line.interpolate(part, normalized=True) for part in (0.1, 0.9)])


def _leads_through(board: Board, span: Segment) -> bool:
    return any(_is_ground(board, a) and _is_ground(board, b) for a, b in board.walls.passage(span))


def _is_ground(board: Board, h: Hex) -> bool:
    return board.terrain(h) is not Terrain.WALL


def _span(*ends: shapely.Point) -> Segment:
    return Segment(*(Point(round(end.x, DECIMALS), round(end.y, DECIMALS)) for end in ends))
