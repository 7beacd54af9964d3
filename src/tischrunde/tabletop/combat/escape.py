"""The way by which a bot's figure gets off the map."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tischrunde.board import Door
from tischrunde.engine import Figure, World
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, Walker, contacts
from tischrunde.tabletop.objects.doorways import door_to_any

F = TypeVar("F", bound=Figure)


class Escape(NamedTuple):
    path: Path
    door: Door | None = None
    """The shut door at the end of the path, if that does not reach the edge."""


def find_escape(walker: Walker) -> Escape | None:
    """The cheapest way to the map's edge past the enemies, or else to a door that opens one."""
    board = walker.world.board
    edge = [at for at in board.border if at not in walker.stops]
    if (path := Pathfinder(walker).to_any(edge)) is not None:
        return Escape(path)
    if found := door_to_any(walker, set(filter(walker.may_end, edge))):
        return Escape(found[1], found[0])
    return None


def can_shake_off(world: World, figure: F, holders: Sequence[F], speed: Callable[[F], int]) -> bool:
    """Whether each enemy that holds the figure is slower, or has another to fight."""
    return all(speed(e) < speed(figure) or len(contacts(world, e)) > 1 for e in holders)
