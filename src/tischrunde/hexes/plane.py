"""The plane under the hexes, measured in hex widths from the centre of `Hex(0, 0)`."""

from collections.abc import Iterator
from math import dist, floor, sqrt
from typing import NamedTuple

from tischrunde.hexes.grid import Hex

ROW_HEIGHT = sqrt(3) / 2


class Point(NamedTuple):
    """`x` grows to the east and `y` to the south."""

    x: float
    y: float


class Segment(NamedTuple):
    a: Point
    b: Point

    @property
    def middle(self) -> Point:
        return Point((self.a.x + self.b.x) / 2, (self.a.y + self.b.y) / 2)

    @property
    def length(self) -> float:
        return dist(self.a, self.b)


def centre(h: Hex) -> Point:
    return Point(h.q + h.r / 2, h.r * ROW_HEIGHT)


def hex_at(point: Point) -> Hex:
    """The hex that a point lies in.

    >>> hex_at(Point(2.4, 0.9))
    Hex(q=2, r=1)
    """
    above = floor(point.y / ROW_HEIGHT)
    candidates = (Hex(round(point.x - r / 2), r) for r in (above, above + 1))
    return min(candidates, key=lambda h: dist(centre(h), point))


def crosses(one: Segment, other: Segment) -> bool:
    """Whether two segments cross or touch. Two on the same line do neither."""
    ((ax, ay), (bx, by)), ((cx, cy), (dx, dy)) = one, other
    c = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    d = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c * d > 0 or c == d:
        return False
    a = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    b = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    return a * b <= 0


def strips(segment: Segment, margin: float = 1e-3) -> Iterator[tuple[int, float, float]]:
    """For each strip from one row of centres to the next: the segment's least and greatest x."""
    (ax, ay), (bx, by) = sorted(segment, key=lambda point: point[1])
    for row in range(floor((ay - margin) / ROW_HEIGHT), floor((by + margin) / ROW_HEIGHT) + 1):
        one, other = ax, bx
        if by - ay > margin:
            slope = (bx - ax) / (by - ay)
            one += slope * max(0, row * ROW_HEIGHT - margin - ay)
            other -= slope * max(0, by - (row + 1) * ROW_HEIGHT - margin)
        yield row, min(one, other) - margin, max(one, other) + margin
