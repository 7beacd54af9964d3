"""Coordinates, directions and straight lines, all in whole numbers."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple


class Hex(NamedTuple):
    """Axial coordinates: `q` grows to the east and `r` to the south-east."""

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> Hex:
        """The hex in a rectangle whose odd rows are shifted half a hex to the east."""
        return cls(column - row // 2, row)

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    @property
    def row(self) -> int:
        return self.r


DIRECTIONS = (Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1))
"""A direction is an index into this: 0 is east, and the rest follow clockwise on screen."""


@lru_cache(maxsize=1 << 16)
def neighbours(h: Hex) -> tuple[Hex, ...]:
    """The six hexes around `h`, in the order of `DIRECTIONS`."""
    return tuple(Hex(h.q + d.q, h.r + d.r) for d in DIRECTIONS)


def step(h: Hex, direction: int) -> Hex:
    return neighbours(h)[direction % 6]


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def distance(a: Hex, b: Hex) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    # Without calls to `abs` and `max`, since a simulated fight asks this a thousand times.
    if dq < 0:
        dq, dr = -dq, -dr
    return dq + dr if dr >= 0 else dq if dq + dr > 0 else -dr


@lru_cache(maxsize=1 << 16)
def direction(a: Hex, b: Hex) -> int:
    """The direction nearest to that from `a` to `b`; east if they are the same hex.

    Exactly between two directions it is the clockwise one, so that the way back is always the
    opposite.
    """
    dq, dr = b.q - a.q, b.r - a.r
    alignment = [dq * d.q + dr * d.r + (dq + dr) * (d.q + d.r) for d in DIRECTIONS]
    return max(range(6), key=lambda index: (alignment[index], alignment[index - 1]))


@lru_cache(maxsize=1 << 14)
def steps_towards(a: Hex, b: Hex) -> tuple[Hex, ...]:
    """The hexes next to `a` that are closer to `b`, the straightest first.

    >>> steps_towards(Hex(0, 0), Hex(2, 1))
    (Hex(q=1, r=0), Hex(q=0, r=1))
    """
    ahead, gap = direction(a, b), distance(a, b)
    steps = (step(a, ahead + turn) for turn in (0, -1, 1))
    return tuple(h for h in steps if distance(h, b) < gap)


@lru_cache(maxsize=256)
def lines(a: Hex, b: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The hexes strictly between `a` and `b`, one for each step, starting next to `a`.

    Where a step falls exactly on the edge between two hexes there are two lines, one on either
    side. The way back crosses the same hexes.

    >>> lines(Hex(0, 0), Hex(2, -1))
    ((Hex(q=1, r=-1),), (Hex(q=1, r=0),))
    """
    steps = distance(a, b)
    dq, dr = b.q - a.q, b.r - a.r

    (q, r), whole = a, 2 * steps

    def line(side: bool) -> tuple[Hex, ...]:
        # Rounding q and r in opposite ways keeps the line on one side of every edge.
        half_q, half_r = steps - (not side), steps - side
        return tuple(
            [
                Hex(q + (dq * twice + half_q) // whole, r + (dr * twice + half_r) // whole)
                for twice in range(2, whole, 2)
            ]
        )

    one, other = line(True), line(False)
    return (one,) if one == other else (one, other)


def within(h: Hex, radius: int) -> tuple[Hex, ...]:
    """Every hex at most `radius` from `h`, itself included, row by row."""
    return tuple(
        Hex(h.q + dq, h.r + dr)
        for dr in range(-radius, radius + 1)
        for dq in range(max(-radius, -radius - dr), min(radius, radius - dr) + 1)
    )
