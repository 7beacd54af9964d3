"""Finding a path to a hex or to an enemy."""

from collections.abc import Iterator

from tischrunde.engine import Figure
from tischrunde.engine.copying import cached_property
from tischrunde.hexes import Hex, Reached, direction, distance, neighbours, path_to, waves, within
from tischrunde.tabletop.map.walking import Path, Walker

SEARCH_LIMIT = 60
"""How far a search goes, in points of movement."""
DETOUR = 2


class Pathfinder:
    """Finds one figure's paths. It searches only as far as each question needs."""

    def __init__(
        self, walker: Walker, corridor: Hex | None = None, budget: int = SEARCH_LIMIT
    ) -> None:
        """With a `corridor`, only short detours from the straight way to that hex are tried."""
        self.walker, self._corridor, self._budget = walker, corridor, budget
        self._reached: dict[Hex, Reached] = {}

    @cached_property
    def _waves(self) -> Iterator[dict[Hex, Reached]]:
        walker, goal = self.walker, self._corridor
        start = walker.figure.hex
        if goal is None:
            return waves(start, self._budget, walker.cost, walker.stops)
        budget = distance(start, goal) + DETOUR

        def cost(at: Hex) -> int | None:
            too_far = distance(start, at) + distance(at, goal) - 1 > budget
            return None if too_far else walker.cost(at)

        return waves(start, budget, cost, walker.stops)

    def _finds(self, *goals: Hex) -> bool:
        """Search on until one of the goals is reached, and say whether one was."""
        while self._reached.keys().isdisjoint(goals):
            wave = next(self._waves, None)
            if wave is None:
                return False
            self._reached |= wave
        return True

    def to(self, at: Hex) -> Path:
        """The cheapest path. Where the rules allow none, one that the game master could allow."""
        walker = self.walker
        if walker.may_end(at) and self._finds(at):
            return path_to(self._reached, at)
        if walker.could_end(at):
            reached: dict[Hex, Reached] = {}
            for wave in waves(walker.figure.hex, SEARCH_LIMIT, walker.cost_if_allowed):
                reached |= wave
                if at in wave:
                    return path_to(reached, at)
        raise walker.why_closed(at)

    def next_to(self, enemy: Figure) -> Path:
        return path_to(self._reached, self._spot_next_to(enemy))

    def towards(self, enemy: Figure, allowed: int) -> Path:
        """A path towards the enemy that costs at most `allowed`. A straight one is tried first."""
        path = self.straight(enemy, allowed)
        return self._around(enemy, allowed) if path is None else path

    def straight(self, enemy: Figure, allowed: int) -> Path | None:
        """A path over open ground on which each step is a step closer, if there is one."""
        walker, goal = self.walker, enemy.hex
        here, path, taken = walker.figure.hex, list[Hex](), walker.world.standing
        for left in range(distance(here, goal) - 1, 0, -1):
            if len(path) == allowed or (path and here in walker.stops):
                break
            around, ahead = neighbours(here), direction(here, goal)
            for here in (around[ahead], around[ahead - 1], around[ahead - 5]):
                if distance(here, goal) == left and walker.cost(here) == 1 and here not in taken:
                    break
            else:
                return None
            path.append(here)
        return tuple(path)

    def _around(self, enemy: Figure, allowed: int) -> Path:
        """A short detour is the usual case, and far cheaper to find than every way."""
        near, beside = Pathfinder(self.walker, enemy.hex), self._beside(enemy)
        ways = near if beside and near._finds(*beside) else self
        return ways.cut(ways.next_to(enemy), allowed)

    def price(self, enemy: Figure) -> int:
        """The cost of getting next to the enemy. It is far higher if there is no path."""
        spot = self._spot_next_to(enemy)
        return self._reached[spot].cost + SEARCH_LIMIT * (distance(spot, enemy.hex) - 1)

    def cut(self, path: Path, allowed: int) -> Path:
        """The longest start of a free path that costs at most `allowed`."""
        length = 0
        for index, at in enumerate(path, start=1):
            allowed -= self.walker.cost(at) or 0
            if allowed < 0:
                break
            if self.walker.may_end(at):
                length = index
        return path[:length]

    def _beside(self, enemy: Figure) -> list[Hex]:
        return list(filter(self.walker.may_end, neighbours(enemy.hex)))

    def _spot_next_to(self, enemy: Figure) -> Hex:
        """The cheapest hex beside the enemy, or else the one that comes closest."""
        beside = self._beside(enemy)
        if self._finds(*beside):
            found = [h for h in beside if h in self._reached]
            return min(found, key=lambda h: self._reached[h].cost)
        # In a crowd a free hex is seldom far, and trying them all for each enemy would be slow.
        ends = self._ends
        nearby = ([h for h in within(enemy.hex, radius) if h in ends] for radius in (2, 4, 8))
        spots = next(filter(None, nearby), ends)
        return min(
            spots, key=lambda h: (distance(h, enemy.hex), ends[h]), default=self.walker.figure.hex
        )

    @cached_property
    def _ends(self) -> dict[Hex, int]:
        """Once the search is over: where a move can end, numbered from the cheapest."""
        return {h: rank for rank, h in enumerate(self._reached) if self.walker.may_end(h)}
