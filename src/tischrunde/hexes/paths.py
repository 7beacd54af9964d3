"""Path finding: reachable hexes, cheapest paths and distances."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, filterfalse, islice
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
    search = Search(start, budget, cost, stops, around)
    yield {start: Reached(0, None)}
    for spent, ring in islice(search.rings(), 1, None):
        steps = zip(ring, map(search.last_step, ring), strict=True)
        ranked = sorted([(deviation, there, here) for there, (deviation, here) in steps])
        yield {there: _reached(spent, here) for _deviation, there, here in ranked}


class Search:
    """The search behind `flood`. It finds what each hex costs, and its last step only if asked."""

    def __init__(
        self,
        start: Hex,
        budget: int,
        cost: Callable[[Hex], int | None],
        stops: Container[Hex] = (),
        around: Around = neighbours,
    ) -> None:
        self.start, self._budget = start, budget
        self._cost, self._stops, self._around = cost, stops, around
        self._touched_from: dict[Hex, set[Hex]] = {start: set()}

    def rings(self) -> Iterator[tuple[int, list[Hex]]]:
        """Each cost with its hexes in no order, rising from the start's 0. Use it only once."""
        budget, cost, known = self._budget, self._cost, self._touched_from
        frontier = defaultdict(list, {0: [self.start]})
        while frontier:
            spent = min(frontier)
            yield spent, (ring := frontier.pop(spent))
            if spent >= budget:
                return
            going_on = set(filterfalse(self._stops.__contains__, ring) if spent else ring)
            touched = set(chain.from_iterable(map(self._around, going_on))).difference(known)
            # A hex costs the same from all sides, so the first ring to touch it is its cheapest.
            known |= dict.fromkeys(touched, going_on)
            for there, price in zip(touched, map(cost, touched), strict=True):
                if price is not None and spent + price <= budget:
                    frontier[spent + price].append(there)

    def last_step(self, there: Hex) -> tuple[int, Hex]:
        """How far the way to a ring's hex leaves the straight line, and the hex before it."""
        ring, beside, unbarred = self._touched_from[there], neighbours(there), self._around(there)
        for deviation, way in _ways_back(there[0] - self.start[0], there[1] - self.start[1]):
            if (here := beside[way]) in ring and here in unbarred:
                return deviation, here
        raise KeyError(there)

    def path_to(self, goal: Hex) -> tuple[Hex, ...]:
        """The hexes entered on the way to a ring's hex, without the start."""
        return _path(goal, lambda at: None if at == self.start else self.last_step(at)[1])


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
    return _path(goal, lambda at: reached[at].previous)


def _path(goal: Hex, before: Callable[[Hex], Hex | None]) -> tuple[Hex, ...]:
    path = []
    while (previous := before(goal)) is not None:
        path.append(goal)
        goal = previous
    return tuple(reversed(path))
