"""Lines of fire: what blocks them, and who stands in them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tischrunde.engine import Figure, World
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.lighting import require_made_out

F = TypeVar("F", bound=Figure)


@dataclass(frozen=True)
class Sightline(Generic[F]):
    friends: tuple[F, ...]
    """Friends and neutrals, whom the shooter tries not to hit. The nearest first."""
    enemies: tuple[F, ...]
    enters_from: Hex


def sightlines(
    world: World[F], shooter: F, target: F, in_the_way: Callable[[F], bool]
) -> list[Sightline[F]]:
    """The open lines to the target: one, or two along a hex edge. Refuses if there is none."""
    found = []
    for line in world.board.open_lines(shooter.hex, target.hex):
        there = [
            f
            for f in map(world.standing.get, line)
            if f and world.notices(shooter, f) and in_the_way(f)
        ]
        friends = tuple(f for f in there if not world.are_enemies(shooter, f))
        enemies = tuple(f for f in there if world.are_enemies(shooter, f))
        found.append(Sightline(friends, enemies, line[-1] if line else shooter.hex))
    if not found:
        raise Refusal("no-sight", "A wall or the forest hides {name}.", name=target)
    require_made_out(world, shooter, target)
    return found
