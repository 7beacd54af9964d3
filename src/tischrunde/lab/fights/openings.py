"""The part of a fight that repeats: the sides close in, and only initiative has been rolled."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from tischrunde.engine import World

MAX_REMEMBERED_FIGURES = 1200
"""About 3 MB, since each remembered moment holds its own copy of those who moved."""


class Moment(NamedTuple):
    """A point of a fight at which no action is open."""

    world: World
    commands: int
    """How many have been played. The ids of actions go on from there."""


class Openings:
    """Remembers how the fights of one scenario go on from a moment until the next dice.

    Bots keep no state and roll nothing, so from equal moments they play alike.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[Moment, Moment]] = {}

    def after(self, moment: Moment, play: Callable[[Moment], Moment]) -> Moment:
        """What `play` gives for this moment. It is asked only about a new one."""
        world = moment.world
        key = moment.commands, repr(world.fight), tuple([figure.at for figure in world.on_map])
        if (known := self._known.get(key)) and known[0] == moment:
            return known[1]
        reached = play(moment)
        if len(self._known) * len(world.on_map) < MAX_REMEMBERED_FIGURES:
            self._known[key] = moment, reached
        return reached

    def __reduce__(self) -> tuple[type["Openings"], tuple[()]]:
        """Another process starts with none, which is quicker than sending them."""
        return Openings, ()
