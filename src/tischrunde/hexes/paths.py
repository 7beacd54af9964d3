"""Where one can get to, and by which way."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from tischrunde.hexes.grid import Hex, neighbours


class Reached(NamedTuple):
    cost: int
    previous: Hex | None
    """The hex before this one on the cheapest way; `None` at the start."""


def flood(
    start: Hex,
    budget: int,
    cost: Callable[[Hex], int | None],
    stops: Container[Hex] = (),
) -> dict[Hex, Reached]:
    """Every hex that `budget` pays for, cheapest first, beginning with `start` at no cost.

    `cost` is the price of entering a hex, at least 1, or `None` if it is closed. A hex in `stops`
    can be entered but not left, unless it is the start. Of equally cheap ways, the one nearest to
    the straight line wins.
    """
    reached: dict[Hex, Reached] = {}
    prices: dict[Hex, int | None] = {}
    frontier: list[tuple[int, int, Hex, Hex | None]] = [(0, 0, start, None)]
    while frontier:
        spent, _swerve, here, previous = heappop(frontier)
        if here in reached:
            continue
        reached[here] = Reached(spent, previous)
        if spent >= budget or (previous is not None and here in stops):
            continue
        dq, dr = here.q - start.q, here.r - start.r
        for there in neighbours(here):
            if there in reached:
                continue
            if there not in prices:
                prices[there] = cost(there)
            price = prices[there]
            if price is not None and spent + price <= budget:
                swerve = abs(dq * (there.r - start.r) - dr * (there.q - start.q))
                heappush(frontier, (spent + price, swerve, there, here))
    return reached


def path_to(reached: Mapping[Hex, Reached], goal: Hex) -> tuple[Hex, ...]:
    """The hexes entered on the way to `goal`, without the start. `goal` must be in `reached`."""
    path = []
    while (previous := reached[goal].previous) is not None:
        path.append(goal)
        goal = previous
    return tuple(reversed(path))
