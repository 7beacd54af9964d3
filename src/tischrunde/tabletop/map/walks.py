"""A walk along a checked path, hex by hex, and the shape of a reason to end it early."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

from tischrunde.engine import PARTY, Figure, Game, World, evolve
from tischrunde.engine.copying import cached_property, immutable
from tischrunde.hexes import Hex
from tischrunde.tabletop.map.looking import sight_now

Path = tuple[Hex, ...]
"""The hexes entered, without the one where the move begins."""


@dataclass(frozen=True)
class Stop:
    steps: int
    """How many hexes of the path are entered. With all of them, the walk counts as completed."""
    then: Callable[[Game[World]], Awaitable[None]] | None = None
    """What happens once the figure stands there."""
    towards: Hex | None = None
    """What it turns to. Without it, it looks ahead."""


@immutable
class Walk:
    world: World
    """As it is before the first step."""
    figure: Figure
    path: Path
    flies: bool = False

    def is_free(self, steps: int) -> bool:
        """Whether the walk can end after so many hexes, with nobody else standing there."""
        other = self.world.standing.get(self.path[steps - 1]) if steps else None
        return other is None or other.id == self.figure.id

    def last_free(self, steps: int) -> int:
        """The most steps, up to so many, after which it `is_free`."""
        return next(filter(self.is_free, range(steps, -1, -1)))

    @property
    def watched(self) -> bool:
        """Whether sight is taken at each step: for the party, where the fog lifts by sight."""
        scene = self.world.scene
        return self.figure.side == PARTY and scene is not None and scene.lifts_by_sight

    def stages(self, steps: int) -> Iterator[tuple[World, frozenset[Hex]]]:
        """For each of the first steps of a `watched` walk: the world, and what the party sees."""
        scene, known = self.world.scene, self._stages
        assert scene
        for step in range(steps):
            if step == len(known):
                world = self.world.with_figure(evolve(self.figure, at=self.path[step]))
                known.append((world, sight_now(world, scene)))
            yield known[step]

    @cached_property
    def _stages(self) -> list[tuple[World, frozenset[Hex]]]:
        return []
