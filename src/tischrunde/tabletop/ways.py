"""Finding the way to a hex or to an enemy, for proposals."""

from functools import cached_property

from tischrunde.engine import Figure
from tischrunde.hexes import Hex, Reached, distance, neighbours, path_to
from tischrunde.tabletop.walking import Path, Walker

SEARCH = 60
"""How many points of movement away a way is looked for."""


class Ways:
    def __init__(self, walker: Walker) -> None:
        self.walker = walker

    @cached_property
    def _reached(self) -> dict[Hex, Reached]:
        return self.walker.reach(SEARCH)

    def to(self, at: Hex) -> Path:
        if at not in self._reached or not self.walker.may_end(at):
            raise self.walker.why_closed(at)
        return path_to(self._reached, at)

    def next_to(self, enemy: Figure) -> Path:
        return path_to(self._reached, self._spot_next_to(enemy))

    def price(self, enemy: Figure) -> int:
        """Of getting next to the enemy, and far more if there is no way."""
        spot = self._spot_next_to(enemy)
        return self._reached[spot].cost + SEARCH * (distance(spot, enemy.hex) - 1)

    def cut(self, path: Path, allowed: int) -> Path:
        ends = [h for h in path if self._reached[h].cost <= allowed and self.walker.may_end(h)]
        return path_to(self._reached, ends[-1]) if ends else ()

    def _spot_next_to(self, enemy: Figure) -> Hex:
        """The cheapest hex beside the enemy, or else the one that comes closest."""
        reached, free = self._reached, self.walker.may_end
        beside = [h for h in neighbours(enemy.hex) if h in reached and free(h)]
        beside = beside or [h for h in reached if free(h)] or [self.walker.figure.hex]
        return min(beside, key=lambda h: (distance(h, enemy.hex), reached[h].cost))
