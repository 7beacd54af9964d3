"""Thin walls: which steps and which lines of sight they bar."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import ceil, comb, dist, floor

from tischrunde.hexes import Hex, Point, Segment, centre, crosses, hex_at, neighbours, within
from tischrunde.hexes.plane import strips

MAX_WALLS = 20_000

Edge = tuple[Hex, Hex]
"""Two neighbours, the lesser first."""

_NUDGE = Point(1.3e-5, 0.7e-5)
_DOORWAY_DEPTHS = (0.001, 0.25, 0.5)
"""How far a way through a narrow door may have to run straight, to clear a thick wall."""


def edge(a: Hex, b: Hex) -> Edge:
    return (a, b) if a < b else (b, a)


@lru_cache(maxsize=1 << 16)
def standpoint(h: Hex) -> Point:
    """A hex's centre, nudged so that a wall drawn through it leaves the hex on one side."""
    x, y = centre(h)
    return Point(x + _NUDGE.x, y + _NUDGE.y)


def line_between(a: Hex, b: Hex) -> Segment:
    """The line that a step or a look follows. It is the same in both directions."""
    return Segment(*map(standpoint, edge(a, b)))


@lru_cache(maxsize=2 * MAX_WALLS)
def edges_across(wall: Segment) -> tuple[Edge, ...]:
    """The steps whose line crosses a segment."""
    near = (
        Hex(q, row)
        for row, west, east in strips(wall)
        for q in range(ceil(west - 1 - row / 2), floor(east + 0.5 - row / 2) + 1)
    )
    steps = (edge(h, other) for h in near for other in neighbours(h)[:3])
    return tuple(step for step in steps if crosses(line_between(*step), wall))


def _cells(segment: Segment) -> Iterator[tuple[int, int]]:
    for row, west, east in strips(segment):
        for column in range(floor(west), floor(east) + 1):
            yield column, row


@dataclass(frozen=True)
class Walls:
    """A map's fixed walls. What is derived from them outlasts the opening of a door."""

    segments: tuple[Segment, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.segments)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # A player's walls are new after each step, and a sample tells them apart.
        return hash((len(self.segments), self.segments[::16]))

    @cached_property
    def edges(self) -> frozenset[Edge]:
        """The steps that cross a wall."""
        return frozenset(chain.from_iterable(map(edges_across, self.segments)))

    @cached_property
    def _by_cell(self) -> Mapping[tuple[int, int], Sequence[Segment]]:
        found = defaultdict(list)
        for wall in self.segments:
            for cell in _cells(wall):
                found[cell].append(wall)
        return dict(found)

    @property
    def crowding(self) -> int:
        """How many pairs of walls pass through the same cell, which is as large as a hex."""
        return sum(comb(len(walls), 2) for walls in self._by_cell.values())

    def block(self, line: Segment) -> bool:
        """Whether a wall crosses the line."""
        near = self._by_cell
        return any(crosses(line, wall) for cell in _cells(line) for wall in near.get(cell, ()))

    @cached_property
    def _passages(self) -> dict[Segment, tuple[Edge, ...]]:
        return {}

    def passage(self, doorway: Segment) -> tuple[Edge, ...]:
        """The steps that lead through a doorway.

        One so narrow that no straight step fits gets the shortest step that bends through it.
        """
        if doorway not in self._passages:
            straight = tuple(step for step in edges_across(doorway) if step not in self.edges)
            self._passages[doorway] = straight or self._bent_passage(doorway)
        return self._passages[doorway]

    def _bent_passage(self, doorway: Segment) -> tuple[Edge, ...]:
        (a, b), (x, y), width = doorway, doorway.middle, doorway.length
        if not width:
            return ()
        across, down = (a.y - b.y) / width, (b.x - a.x) / width
        steps = [(h, other) for h in within(hex_at(doorway.middle), 2) for other in neighbours(h)]
        for depth in _DOORWAY_DEPTHS:
            bends = [Point(x + across * way, y + down * way) for way in (-depth, depth)]
            ways = {step: (standpoint(step[0]), *bends, standpoint(step[1])) for step in steps}
            for step in sorted(steps, key=lambda s: sum(dist(*leg) for leg in pairwise(ways[s]))):
                legs = [Segment(*leg) for leg in pairwise(ways[step])]
                once = sum(crosses(leg, doorway) for leg in legs) == 1
                if once and edge(*step) in self.edges and not any(map(self.block, legs)):
                    return (edge(*step),)
        return ()


NO_WALLS = Walls()
