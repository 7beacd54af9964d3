"""Path finding: reachable hexes, cheapest paths and distances."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, filterfalse
from typing import NamedTuple

from tischrunde.hexes.grid import DIRECTIONS, Hex, neighbours

Around = Callable[[Hex], Iterable[Hex]]
"""Gives those of a hex's neighbours that a step leads to. A step can always be taken back."""


class Reached(NamedTuple):
    cost: int
    previous: Hex | None
    """The hex before this one on the cheapest path; `None` at the start."""


_reached = lru_cache(maxsize=1 << 13)(Reached)
"""Looking one up is quicker than making it."""


def flood(
    start: Hex,
    budget: int,
    cost: Callable[[Hex], int | None],
    stops: Container[Hex] = (),
    around: Around = neighbours,
) -> dict[Hex, Reached]:
    """Every hex that `budget` pays for, cheapest first, beginning with `start` at no cost.

    `cost` is the price of entering a hex, at least 1, or `None` if it is closed. A hex in `stops`
    can be entered but not left, unless it is the start. Of equally cheap paths, the one nearest to
    the straight line wins.
    """
    reached: dict[Hex, Reached] = {}
    for wave in waves(start, budget, cost, stops, around):
        reached |= wave
    return reached


def waves(
    start: Hex,
    budget: int,
    cost: Callable[[Hex], int | None],
    stops: Container[Hex] = (),
    around: Around = neighbours,
) -> Iterator[dict[Hex, Reached]]:
    """The hexes of `flood`, grouped by rising cost, for a search that may end early."""
    q, r = start
    seen, frontier = {start}, defaultdict(list, {0: [(0, start, Reached(0, None))]})
    while frontier:
        spent = min(frontier)
        wave = {here: found for _deviation, here, found in sorted(frontier.pop(spent))}
        yield wave
        if spent >= budget:
            return
        # A hex costs the same from every side, so the first wave to touch it has its cheapest path.
        going_on = set(filterfalse(stops.__contains__, wave)) if spent else wave.keys()
        touched = set(chain.from_iterable(map(around, going_on))) - seen
        seen |= touched
        for there in touched:
            price = cost(there)
            if price is not None and (total := spent + price) <= budget:
                beside, unbarred = neighbours(there), around(there)
                for deviation, way in _ways_back(there[0] - q, there[1] - r):
                    if (here := beside[way]) in going_on and here in unbarred:
                        frontier[total].append((deviation, there, _reached(total, here)))
                        break


@lru_cache(maxsize=1 << 14)
def _ways_back(q: int, r: int) -> tuple[tuple[int, int], ...]:
    """The directions from a hex, each after how far it leaves the line to (0, 0). Best first."""
    steps = ((abs(step.q * r - step.r * q), step, way) for way, step in enumerate(DIRECTIONS))
    return tuple((deviation, way) for deviation, _step, way in sorted(steps))


class Distances:
    """The cost of the path from each hex to the nearest of several goals, its own included.

    It is one search, which goes on only as far as it is asked to.

    >>> Distances([Hex(0, 0), Hex(9, 0)], lambda at: 1).of(Hex(7, 0))
    2
    """

    def __init__(
        self, goals: Iterable[Hex], cost: Callable[[Hex], int | None], around: Around = neighbours
    ) -> None:
        self.known = dict.fromkeys(goals, 0)
        """Holds every hex that is nearer than the furthest one asked for."""
        self._cost, self._around = cost, around
        self._seen, self._frontier = set(self.known), {0: list(self.known)}

    def of(self, at: Hex) -> int | None:
        """The cost from this hex, or `None` if there is no path."""
        known, seen, frontier = self.known, self._seen, self._frontier
        while at not in known and frontier:
            spent = min(frontier)
            for here in frontier.pop(spent):
                known[here] = spent
                for there in self._around(here):
                    if there not in seen:
                        seen.add(there)
                        if (price := self._cost(there)) is not None:
                            frontier.setdefault(spent + price, []).append(there)
        return known.get(at)


def path_to(reached: Mapping[Hex, Reached], goal: Hex) -> tuple[Hex, ...]:
    """The hexes entered on the way to `goal`, without the start. `goal` must be in `reached`."""
    path = []
    while (previous := reached[goal].previous) is not None:
        path.append(goal)
        goal = previous
    return tuple(reversed(path))
