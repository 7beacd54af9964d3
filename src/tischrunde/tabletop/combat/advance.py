"""Moving many figures towards the enemy with one shared search of the map."""

from collections.abc import Hashable, Iterable
from math import inf

from tischrunde.engine import Figure, FigureId, World
from tischrunde.hexes import Distances, Hex, distance
from tischrunde.tabletop.map.pathfinding import SEARCH_LIMIT, Pathfinder
from tischrunde.tabletop.map.walking import Path, Walker, contacts, enemies


class Advance:
    """Shared paths to the enemies of one world, valid while those stay where they are.

    Figures of a side share a search unless the ground costs them differently, as it does flyers.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._searches: dict[Hashable, Distances] = {}

    def pathfinder(self, walker: Walker, allowed: int) -> Pathfinder:
        """A pathfinder for a figure that can move `allowed` far. Its friends may have moved."""
        return _SharedPathfinder(walker, allowed, self._distances(walker))

    def nearest_first(self, walkers: Iterable[Walker]) -> list[FigureId]:
        """The figures, nearest to an enemy first, so that they make room for those behind."""

        def way_to_go(walker: Walker) -> tuple[float, int]:
            own, world = walker.figure, self._world
            apart = min((distance(own.hex, enemy.hex) for enemy in enemies(world, own)), default=0)
            there = not apart or (apart == 1 and contacts(world, own))
            return apart if there else self._distances(walker).of(own.hex) or inf, apart

        return [walker.figure.id for walker in sorted(walkers, key=way_to_go)]

    def _distances(self, walker: Walker) -> Distances:
        key = walker.figure.side, *walker.costs.items()
        if key not in self._searches:
            self._searches[key] = self._search(walker)
        return self._searches[key]

    def _search(self, walker: Walker) -> Distances:
        """Distances to the enemies. Friends will move on, so only those beside an enemy count."""
        goals = [enemy.hex for enemy in enemies(self._world, walker.figure)]
        held = {at for goal in goals for at in walker.around(goal)} & self._world.standing.keys()
        terrain, costs = self._world.board.terrain, walker.costs

        def cost(at: Hex) -> int | None:
            price = costs.get(terrain(at))
            return price + SEARCH_LIMIT if price and at in held else price

        return Distances(goals, cost, walker.around)


class _SharedPathfinder(Pathfinder):
    """Looks no further than one move by itself. Beyond that it heads for the nearest enemy."""

    def __init__(self, walker: Walker, allowed: int, distances: Distances) -> None:
        super().__init__(walker, budget=allowed)
        self._distances = distances

    def price(self, enemy: Figure) -> int:
        if self._within_a_move(enemy):
            return super().price(enemy)
        return self._budget + distance(self.walker.figure.hex, enemy.hex)

    def next_to(self, enemy: Figure) -> Path:
        if self._within_a_move(enemy):
            return super().next_to(enemy)
        if self._distances.of(self.walker.figure.hex) is None:
            return self.towards(enemy, self._budget)
        path = self._downhill(enemy.hex)
        return self._past_friends() if path is None else path

    def _around(self, enemy: Figure, allowed: int) -> Path:
        return super().next_to(enemy)

    def _within_a_move(self, enemy: Figure) -> bool:
        near = distance(self.walker.figure.hex, enemy.hex) <= self._budget + 1
        return near and self._finds(*self._beside(enemy))

    def _downhill(self, goal: Hex) -> Path | None:
        """One move along the shared search, or `None` if a friend stands in that way."""
        walker, known = self.walker, self._distances.known
        here, left, path = walker.figure.hex, self._budget, list[Hex]()
        while left and not (path and here in walker.stops):
            nearer = [
                (known[at], distance(at, goal), at, price)
                for at in walker.around(here)
                if at in known and known[at] < known[here] and walker.may_end(at)
                if (price := walker.cost(at))
            ]
            if not nearer:
                return None
            *_rank, here, price = min(nearer)
            if price > left:
                break
            left -= price
            path.append(here)
        return tuple(path)

    def _past_friends(self) -> Path:
        self._finds()
        known = self._distances.known
        gaps = {at: known[at] for at in self._ends if at in known}
        return self._ways.path_to(self._closest(gaps))
