"""Making doors fit their walls. Tools draw some on top of a wall, and some a little too short."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

import shapely

from tischrunde.board import Board, Walls
from tischrunde.hexes import Point, Segment
from tischrunde.tabletop.map_files.dungeon import exact
from tischrunde.tabletop.objects.validation import NARROWEST_DOOR

SLACK = 0.15
"""How far a door may be from the wall that it belongs to, in hex widths."""


def with_fitting_doors(board: Board) -> Board:
    """A copy whose walls have a gap for each door, and whose doors close their gaps."""
    spans = [_widened(door.span) for door in board.doors]
    walls = _with_gaps(board.walls.segments, spans)
    fitting = zip(board.doors, _stretched(spans, walls), strict=True)
    return Board(board.rows, Walls(walls), tuple(replace(d, span=span) for d, span in fitting))


def _widened(span: Segment) -> Segment:
    reach = max(NARROWEST_DOOR / span.length, 0.5)
    return Segment(_along(span, 0.5 - reach), _along(span, 0.5 + reach))


def _with_gaps(walls: Sequence[Segment], spans: Sequence[Segment]) -> tuple[Segment, ...]:
    """Only a door whose middle is walled up gets a gap. Walls that meet it from the side stay."""
    pieces, tree = [[wall] for wall in walls], _tree(walls)
    for span in spans:
        near = tree.query(shapely.LineString(span), "dwithin", SLACK).tolist()
        covers = {i: cover for i in near if (cover := _cover(walls[i], span))}
        if any(start <= 0.5 <= end for start, end in covers.values()):
            for i in covers:
                pieces[i] = [rest for piece in pieces[i] for rest in _beside(piece, span)]
    return tuple(piece for wall in pieces for piece in wall)


def _cover(wall: Segment, span: Segment) -> tuple[float, float] | None:
    """From where to where a wall runs along a door, as shares of the door's width."""
    a, b = (_share(span, end) for end in wall)
    start, end = max(min(a, b), 0), min(max(a, b), 1)
    if (width := (end - start) * span.length) < 1e-4:
        return None
    onto = [_along(wall, (share - a) / (b - a)) for share in (start, end)]
    off = max(dist(onto[0], _along(span, start)), dist(onto[1], _along(span, end)))
    return (start, end) if off <= SLACK and width > dist(*onto) / 2 else None


def _beside(wall: Segment, span: Segment) -> Iterator[Segment]:
    """What is left of a wall on either side of a door."""
    a, b = (_share(span, end) for end in wall)
    if a > b:
        wall, a, b = Segment(wall.b, wall.a), b, a
    if a < -1e-6:
        yield Segment(wall.a, _along(wall, -a / (b - a)) if b > 0 else wall.b)
    if b > 1 + 1e-6:
        yield Segment(_along(wall, (1 - a) / (b - a)) if a < 1 else wall.a, wall.b)


def _stretched(spans: Sequence[Segment], walls: Sequence[Segment]) -> list[Segment]:
    """Each loose end moves to the wall or the other door next to it, so that no step slips by."""
    lines = [*spans, *walls]
    tree = _tree(lines)

    def snapped(end: Point, own: int) -> Point:
        near = tree.query(shapely.Point(end), "dwithin", SLACK).tolist()
        spots = (_nearest(lines[i], end) for i in near if i != own)
        return min(spots, key=lambda spot: dist(spot, end), default=end)

    for index, span in enumerate(spans):
        stretched = Segment(snapped(span.a, index), snapped(span.b, index))
        if stretched.length > span.length / 2:
            lines[index] = stretched
    return lines[: len(spans)]


def _tree(lines: Sequence[Segment]) -> shapely.STRtree:
    return shapely.STRtree(shapely.linestrings(lines) if lines else [])


def _share(line: Segment, point: Point) -> float:
    """How far along a line a point lies: 0 beside its start, and 1 beside its end."""
    (ax, ay), (bx, by) = line
    return ((point.x - ax) * (bx - ax) + (point.y - ay) * (by - ay)) / line.length**2


def _along(line: Segment, share: float) -> Point:
    (ax, ay), (bx, by) = line
    return exact(ax + share * (bx - ax), ay + share * (by - ay))


def _nearest(line: Segment, point: Point) -> Point:
    return _along(line, min(max(_share(line, point), 0), 1))
