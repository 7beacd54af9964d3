"""Finding a path to a hex or to an enemy."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from tischrunde.engine import Figure
from tischrunde.engine.copying import cached_property
from tischrunde.hexes import (
    Hex,
    Reached,
    Search,
    distance,
    neighbours,
    path_to,
    steps_towards,
    waves,
    within,
)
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
        self._reached: dict[Hex, int] = {}
        """What each hex costs that the search has come to."""

    @cached_property
    def _rings(self) -> Iterator[tuple[int, list[Hex]]]:
        return self._ways.rings()

    @cached_property
    def _ways(self) -> Search:
        walker, goal = self.walker, self._corridor
        start = walker.figure.hex
        if goal is None:
            return walker.search(self._budget)
        budget = distance(start, goal) + DETOUR

        def cost(at: Hex) -> int | None:
            too_far = distance(start, at) + distance(at, goal) - 1 > budget
            return None if too_far else walker.cost(at)

        return Search(start, budget, cost, walker.ends, walker.around)

    def _finds(self, *goals: Hex) -> bool:
        """Search on until one of the goals is reached, and say whether one was."""
        while self._reached.keys().isdisjoint(goals):
            spent, ring = next(self._rings, (0, None))
            if ring is None:
                return False
            self._reached |= dict.fromkeys(ring, spent)
        return True

    def to(self, at: Hex) -> Path:
        """The cheapest path. Where the rules allow none, one that the game master could allow."""
        walker = self.walker
        if walker.may_end(at) and self._finds(at):
            return self._ways.path_to(at)
        path = self._over_traps([at]) if walker.may_end(at) else None
        if path is None and walker.could_end(at):
            path = self._search([at], walker.cost_if_allowed)
        if path is None:
            raise walker.why_closed(at)
        return path

    def _over_traps(self, goals: list[Hex]) -> Path | None:
        """The last resort within the rules: a path that leads over a found trap."""
        walker = self.walker
        return self._search(goals, walker.cost, walker.stops) if walker.traps else None

    def _search(
        self, goals: list[Hex], cost: Callable[[Hex], int | None], stops: Container[Hex] = ()
    ) -> Path | None:
        reached: dict[Hex, Reached] = {}
        for wave in waves(self.walker.figure.hex, SEARCH_LIMIT, cost, stops, self.walker.around):
            reached |= wave
            if goal := next((at for at in goals if at in wave), None):
                return path_to(reached, goal)
        return None

    def to_any(self, goals: Iterable[Hex]) -> Path | None:
        """The cheapest path that the rules allow to one of the goals, if there is any."""
        walker = self.walker
        free = [h for h in goals if h == walker.figure.at or walker.may_end(h)]
        safe = [h for h in free if h == walker.figure.at or h not in walker.traps]
        spot = self._cheapest(safe)
        return self._over_traps(free) if spot is None else self._ways.path_to(spot)

    def _cheapest(self, goals: list[Hex]) -> Hex | None:
        if not self._finds(*goals):
            return None
        return min((h for h in goals if h in self._reached), key=self._reached.__getitem__)

    def next_to(self, enemy: Figure) -> Path:
        return self._ways.path_to(self._spot_next_to(enemy))

    def towards(self, enemy: Figure, allowed: int) -> Path:
        """A path towards the enemy that costs at most `allowed`. A straight one is tried first."""
        path = self.straight(enemy, allowed)
        return self._around(enemy, allowed) if path is None else path

    def straight(self, enemy: Figure, allowed: int) -> Path | None:
        """A path over open ground on which each step is a step closer, if there is one."""
        walker, goal = self.walker, enemy.hex
        here, path, taken = walker.figure.hex, list[Hex](), walker.world.standing
        traps, board = walker.traps, walker.world.board
        for _step in range(distance(here, goal) - 1):
            if len(path) == allowed or (path and here in walker.stops):
                break
            closer, unbarred = steps_towards(here, goal), walker.around(here)
            for here in closer:
                free = here in unbarred and here not in taken and here not in traps
                if free and walker.cost(here) == 1:
                    break
            else:
                return None
            path.append(here)
        if not (board.walls or board.doors):
            return tuple(path)
        # The straight way is a dead end if a wall still stands between the two.
        barred = goal in neighbours(here) and goal not in walker.around(here)
        return None if barred or board.walled_off(here, goal) else tuple(path)

    def _around(self, enemy: Figure, allowed: int) -> Path:
        """A short detour is the usual case, and far cheaper to find than every way."""
        near, beside = Pathfinder(self.walker, enemy.hex), self._beside(enemy)
        ways = near if beside and near._finds(*beside) else self
        return ways.cut(ways.next_to(enemy), allowed)

    def price(self, enemy: Figure) -> int:
        """The cost of getting next to the enemy. It is far higher if there is no path."""
        spot = self._spot_next_to(enemy)
        short = (
            0 if enemy.hex in self.walker.around(spot) else max(distance(spot, enemy.hex) - 1, 1)
        )
        return self._reached[spot] + SEARCH_LIMIT * short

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
        return list(filter(self.walker.may_end, self.walker.around(enemy.hex)))

    def _spot_next_to(self, enemy: Figure) -> Hex:
        """The cheapest hex beside the enemy, or else the one that comes closest."""
        if (beside := self._cheapest(self._beside(enemy))) is not None:
            return beside
        # In a crowd a free hex is seldom far, and trying them all for each enemy would be slow.
        ends = self._ends
        nearby = ([h for h in within(enemy.hex, radius) if h in ends] for radius in (2, 4, 8))
        spots = next(filter(None, nearby), ends)
        return self._closest({at: distance(at, enemy.hex) for at in spots})

    def _closest(self, gaps: Mapping[Hex, int]) -> Hex:
        """The reached hex with the least gap; of several, the cheapest and then the straightest."""
        start, least = self.walker.figure.hex, min(gaps.values(), default=0)

        def rank(at: Hex) -> tuple[int, int, Hex]:
            return self._reached[at], 0 if at == start else self._ways.last_step(at)[0], at

        return min((at for at, gap in gaps.items() if gap == least), key=rank, default=start)

    @cached_property
    def _ends(self) -> set[Hex]:
        """Once the search is over: where a move can end."""
        return set(filter(self.walker.may_end, self._reached))
