"""Where a curve of chances crosses one half, and how surely."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import NormalDist

from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.sweeps.variable import Value

EVEN = 0.5


@dataclass(frozen=True)
class Crossing:
    """The chance lies clearly on one side of even at `low`, and on the other at `high`."""

    estimate: float
    low: Value
    high: Value


@dataclass(frozen=True)
class Evenness:
    crossings: tuple[Crossing, ...]
    unclear: tuple[Value, ...]
    """The values outside the crossings whose fights cannot be told from even."""

    @property
    def verdict(self) -> str:
        """One of "once", "several", "never" and "unclear"."""
        if self.crossings:
            return "once" if len(self.crossings) == 1 else "several"
        return "unclear" if self.unclear else "never"


def evenness_of(curve: Mapping[Value, Share]) -> Evenness:
    """Reads a curve whose values rise. All that it calls clear is true together at 95 %.

    The values share the 5 % of error among them (Bonferroni), or a flat curve of many values
    would often seem to cross.
    """
    z = NormalDist().inv_cdf(1 - 0.025 / len(curve))
    clear = {
        value: share.chance > EVEN
        for value, share in curve.items()
        if abs(2 * share.count - share.of) - 1 > z * sqrt(share.of)
    }
    crossings = tuple(
        Crossing(_estimate({v: s.chance for v, s in curve.items() if low <= v <= high}), low, high)
        for low, high in pairwise(clear)
        if clear[low] != clear[high]
    )
    unclear = (
        v for v in curve if v not in clear and not any(c.low < v < c.high for c in crossings)
    )
    return Evenness(crossings, tuple(unclear))


def _estimate(chances: Mapping[Value, float]) -> float:
    """Where the straight lines between the points meet one half: the middle, if several do."""
    meetings = [
        float(left) + float(right - left) * (EVEN - before) / (after - before)
        for (left, before), (right, after) in pairwise(chances.items())
        if before != after and min(before, after) <= EVEN <= max(before, after)
    ]
    return (meetings[0] + meetings[-1]) / 2
