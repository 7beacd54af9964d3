"""Whom a long weapon or a manoeuvre reaches, and how far a figure has to go for that."""

from tischrunde.engine import Figure, World
from tischrunde.engine.figure import F
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, Walker, contacts, enemies
from tischrunde.tabletop.mechanisms.lasting import within


def enemies_within(world: World[F], figure: Figure, reach: int, path: Path = ()) -> list[F]:
    """The enemies in reach of the figure, or of the end of its path. Neighbours come first."""
    at = path[-1] if path else figure.hex
    near = contacts(world, figure, at)
    if reach > 1:
        others = (enemy for enemy in enemies(world, figure) if enemy not in near)
        near += (enemy for enemy in others if within(world, reach, at, enemy.hex))
    return near


def cut_at_reach(ground: Walker, path: Path, target: Figure, reach: int) -> Path:
    """The path as far as it takes to have the target in reach."""
    for steps, at in enumerate((ground.figure.hex, *path)):
        if within(ground.world, reach, at, target.hex) and (not steps or ground.may_end(at)):
            return path[:steps]
    return path


def way_into_reach(pathfinder: Pathfinder, target: Figure, reach: int) -> Path:
    """The way to the nearest hex from which the target is in reach."""
    ground = pathfinder.walker
    if within(ground.world, reach, ground.figure.hex, target.hex):
        return ()
    return cut_at_reach(ground, pathfinder.next_to(target), target, reach)


def cost_into_reach(pathfinder: Pathfinder, target: Figure, reach: int) -> int:
    """What that way costs. It is far higher if there is none."""
    if reach > 1:
        ground, path = pathfinder.walker, way_into_reach(pathfinder, target, reach)
        if within(ground.world, reach, (ground.figure.hex, *path)[-1], target.hex):
            return ground.survey(path)[0]
    return pathfinder.price(target)
