"""A tap on the map, which each action answers with its candidates. § none: table tool"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict

from tischrunde.engine.copying import cached_property
from tischrunde.hexes import Hex, flood, path_to
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path

Situation: TypeAlias = Literal[
    "start",
    "prepare",
    "aim",
    "approach",
    "aid",
    "mount",
    "step",
    "move",
    "edge",
    "other",
    "manoeuvre",
]


class Rank(TypedDict, total=False):
    """The situations in which an action is asked for candidates, and its place in each.

    The lowest number comes first. `offers/proposals.py` says which situations a tap leads through.
    """

    start: int
    """Nothing is tapped: what goes before picking an enemy."""
    prepare: int
    """Nothing is tapped: getting ready to fight."""
    aim: int
    """Attacking `target` from a distance, after `path` if there is one."""
    approach: int
    """Going for `target`. `path` leads next to it."""
    aid: int
    """Helping `target`, a friend."""
    mount: int
    """Getting onto `target`, a friend. It is asked outside fights too."""
    step: int
    """Going along `path` while in contact."""
    move: int
    """Going along `path` while not in contact."""
    edge: int
    """`path` ends on the edge of the map."""
    other: int
    """Whatever else the figure can do, after `path` or on the spot."""
    manoeuvre: int
    """The group's own actions, on `target` or on the figure itself. None is ever proposed."""


@dataclass
class Tap:
    """One figure, what was tapped for it, and the path-finding that all actions share."""

    world: World
    figure: Figure
    engaged: list[Figure]
    """The enemies that hold it in contact."""
    pathfinder: Pathfinder
    target: Figure
    """The tapped or preferred figure, or else the figure itself."""
    path: Path = ()
    situation: Situation = "other"
    cache: dict[Any, Any] = field(default_factory=dict)
    """For what an action works out once and needs in several situations."""

    @property
    def at(self) -> Hex:
        """Where the figure stands after `path`."""
        return self.path[-1] if self.path else self.figure.hex

    @property
    def holds_bow(self) -> bool:
        """Whether the weapon in hand is a bow or a crossbow."""
        return bool(self.figure.weapon and self.world.tables.weapons[self.figure.weapon].missile)

    @cached_property
    def steps(self) -> dict[Hex, Path]:
        """The paths that a figure in contact might take. They count hexes, whatever the ground."""
        ground, most = self.pathfinder.walker, self.world.tables.rulings.longest_step
        near = flood(
            self.figure.hex, most, lambda at: ground.cost(at) and 1, ground.stops, ground.around
        )
        return {at: path_to(near, at) for at in near if at != self.figure.hex}

    def cost_to(self, enemy: Figure) -> int:
        """The MA that it takes to get next to the enemy."""
        return 0 if self.engaged else self.pathfinder.price(enemy)
