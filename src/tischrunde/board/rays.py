"""Which of many lines cross which segments: `hexes.crosses` for whole arrays."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tischrunde.board.walls import standpoint
from tischrunde.hexes import Hex, Segment
from tischrunde.hexes.plane import ROW_HEIGHT

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


def as_array(segments: Sequence[Segment]) -> Floats:
    """A row of ax, ay, bx, by for each segment."""
    numbers = chain.from_iterable(chain.from_iterable(segments))
    return np.fromiter(numbers, float, 4 * len(segments)).reshape(-1, 4)


def standpoints(q: Integers, r: Integers) -> Floats:
    """`standpoint` of many hexes, with x and y on the last axis."""
    nudge = standpoint(Hex(0, 0))
    return np.stack((q + r / 2 + nudge.x, r * ROW_HEIGHT + nudge.y), axis=-1)


def numbered(counts: Integers) -> tuple[Integers, Integers]:
    """For groups of these sizes: each member's group, and its place in it.

    >>> [part.tolist() for part in numbered(np.array([2, 0, 1]))]
    [[0, 0, 2], [0, 1, 0]]
    """
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


def crossing(lines: Floats, walls: Floats) -> Flags:
    """Whether each line crosses or touches its wall."""
    ax, ay, bx, by = (lines[..., i] for i in range(4))
    cx, cy, dx, dy = (walls[..., i] for i in range(4))
    c = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    d = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    a = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    b = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    found: Flags = (c * d <= 0) & (c != d) & (a * b <= 0)
    return found
