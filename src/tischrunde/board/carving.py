"""Changing a board's floor plan: digging, filling in, and drawing and erasing walls.

No floor is stored. A spot is floor if the nearest hex that it can see is not rock.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, dist

import shapely
from shapely.geometry.base import BaseGeometry

from tischrunde.board.ground import Board
from tischrunde.board.plans import GRID, hexes_in, segments_of
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import Walls, standpoint
from tischrunde.hexes import ROW_HEIGHT, Point, Segment, crosses, hex_at, within

TOUCHING = 3 * GRID
"""Lines that are nearer than this are meant to meet, and were parted by rounding."""
_BESIDE = 2 * GRID
_STRIDE = 0.25


def dug(board: Board, outline: BaseGeometry) -> Board:
    """The board with bare floor inside the outline, and walls where that borders on rock."""
    area = _on_map(board, outline)
    rock = [h for h in hexes_in(board, area) if board.terrain(h) is Terrain.WALL]
    return _rewalled(board, area, floor=True).painted(rock, Terrain.OPEN)


def filled(board: Board, outline: BaseGeometry) -> Board:
    """The board with rock inside the outline, and walls where that borders on floor."""
    area = shapely.set_precision(outline, GRID)
    return _rewalled(board, area, floor=False).painted(hexes_in(board, area), Terrain.WALL)


def with_wall(board: Board, line: BaseGeometry) -> Board:
    """The board with a wall along the line, except where a wall or door is already."""
    there = lines_near([*board.walls.segments, *(door.span for door in board.doors)], line)
    taken = _multiline(there)
    new = (piece for piece in _pieces(line, taken) if _lies_on(piece, line))
    return _with_walls(board, (), _joined(p for p in new if not _lies_on(p, taken)))


def without_walls(board: Board, area: BaseGeometry, *, keep_rock_faces: bool = False) -> Board:
    """The board without the walls in an area. A rock face is a wall without floor on a side."""
    near = lines_near(board.walls.segments, area)
    walls = _multiline(near)
    old = [piece for piece in _pieces(walls, area.boundary) if _lies_on(piece, walls)]
    gone = {piece for piece in old if _lies_on(piece, area)}
    if keep_rock_faces:
        gone = {p for p in gone if all(is_floor(board, spot) for spot in sides_of(p))}
    return _with_walls(board, near, _joined(p for p in old if p not in gone)) if gone else board


def frame_of(board: Board) -> BaseGeometry:
    """The rectangle that can be dug. It holds every hex's centre."""
    return shapely.box(
        -0.25, -ROW_HEIGHT / 2, board.width - 0.25, (board.height - 0.5) * ROW_HEIGHT
    )


def is_floor(board: Board, spot: Point) -> bool:
    doors = [door.span for door in board.doors if dist(door.span.a, spot) < door.span.length + 3]
    for h in sorted(within(hex_at(spot), 2), key=lambda h: dist(standpoint(h), spot)):
        line = Segment(spot, standpoint(h))
        if not (board.walls.block(line) or any(crosses(line, door) for door in doors)):
            return board.terrain(h) is not Terrain.WALL
    # In a crevice that sees no centre, each wall on the way to one changes floor and rock.
    way = Segment(spot, standpoint(hex_at(spot)))
    crossed = sum(crosses(way, line) for line in (*board.walls.segments, *doors))
    return (board.terrain(hex_at(spot)) is Terrain.WALL) == (crossed % 2 == 1)


def is_surrounded_by_floor(board: Board, outline: BaseGeometry) -> bool:
    rim = (stretch for line in segments_of(outline.boundary) for stretch in _stretches(line))
    return all(is_floor(board, spot) for stretch in rim for spot in sides_of(stretch))


def sides_of(line: Segment) -> tuple[Point, Point]:
    """The spots just left and right of a line's middle."""
    (a, b), (x, y), scale = line, line.middle, _BESIDE / line.length
    across, down = (a.y - b.y) * scale, (b.x - a.x) * scale
    return Point(x + across, y + down), Point(x - across, y - down)


def lines_near(
    lines: Sequence[Segment], place: BaseGeometry, reach: float = TOUCHING
) -> list[Segment]:
    if not lines:
        return []
    shapely.prepare(place)
    close = shapely.dwithin(place, shapely.linestrings(lines), reach)
    return [line for line, is_close in zip(lines, close, strict=True) if is_close]


def _on_map(board: Board, outline: BaseGeometry) -> BaseGeometry:
    parts = shapely.get_parts(shapely.intersection(outline, frame_of(board), grid_size=GRID))
    return shapely.MultiPolygon([part for part in parts if part.area])


def _rewalled(board: Board, area: BaseGeometry, *, floor: bool) -> Board:
    """The board with no wall in the area, and walls where the other kind of ground adjoins it."""
    if area.is_empty:
        return board
    near, rim = lines_near(board.walls.segments, area), area.boundary
    walls = _multiline(near)
    doors = _multiline(lines_near([door.span for door in board.doors], rim) if floor else [])

    def parts_from_outside(stretch: Segment) -> bool:
        outside = [spot for spot in sides_of(stretch) if not shapely.contains_xy(area, *spot)]
        return any(is_floor(board, spot) != floor for spot in outside)

    kept = []
    for piece in _pieces(walls, doors, rim):
        if _lies_on(piece, doors):
            continue
        if _lies_on(piece, rim):
            for walled, run in groupby(_stretches(piece), parts_from_outside):
                stretches = list(run)
                kept += [Segment(stretches[0].a, stretches[-1].b)] if walled else []
        elif not _lies_on(piece, area):
            kept.append(piece)
    return _with_walls(board, near, _joined(kept))


def _stretches(line: Segment) -> Iterator[Segment]:
    """Short parts of a line, as painted rock may begin anywhere along it."""
    (a, b), count = line, ceil(line.length / _STRIDE)
    stops = [
        Point(a.x + (b.x - a.x) * i / count, a.y + (b.y - a.y) * i / count) for i in range(count)
    ]
    return map(Segment, stops, [*stops[1:], b])


def _pieces(*lines: BaseGeometry) -> Iterator[Segment]:
    """All lines, cut where they meet. Cutting them in one go leaves no gap from rounding."""
    return segments_of(shapely.union_all(lines, grid_size=GRID))


def _lies_on(piece: Segment, place: BaseGeometry) -> bool:
    shapely.prepare(place)
    return bool(shapely.dwithin(place, shapely.Point(piece.middle), GRID))


def _multiline(lines: Iterable[Segment]) -> BaseGeometry:
    return shapely.MultiLineString(list(lines))


def _joined(pieces: Iterable[Segment]) -> Iterator[Segment]:
    """The same lines in as few segments as can be."""
    return segments_of(shapely.line_merge(_multiline(pieces)).simplify(0))


def _with_walls(board: Board, old: Iterable[Segment], new: Iterable[Segment]) -> Board:
    """The board with new walls in place of old ones. One that is in both keeps its place."""
    gone, added = set(old), []
    for wall in new:
        if same := gone & {wall, Segment(wall.b, wall.a)}:
            gone -= same
        else:
            added.append(wall)
    staying = (wall for wall in board.walls.segments if wall not in gone)
    return replace(board, walls=Walls((*staying, *added))) if gone or added else board
