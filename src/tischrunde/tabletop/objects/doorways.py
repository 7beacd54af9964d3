"""Finding the shut door that stands between a figure and where it wants to go."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from tischrunde.board import Board, Door
from tischrunde.board.walls import edge
from tischrunde.hexes import Hex, Reached, path_to, waves
from tischrunde.tabletop.map.pathfinding import SEARCH_LIMIT, Pathfinder
from tischrunde.tabletop.map.walking import Path, Walker, contacts, enemies
from tischrunde.tabletop.objects.reach import spots_for

DOOR_COST = 4
"""How much longer a way may be that spares opening a door, in points of movement."""


def door_towards(walker: Walker, at: Hex) -> Door | None:
    """The first shut door on the way to a hex. A locked one counts if no other way leads there."""
    board = walker.world.board
    if all(door.open for door in board.doors):
        return None
    forced = replace(board, doors=tuple(replace(d, open=not d.secret) for d in board.doors))
    ways = (_way(walker, opened, (at,), SEARCH_LIMIT) for opened in (board.with_doors_open, forced))
    way = next(filter(None, ways), None)
    return _first_door(board, way[0]) if way else None


def door_to_enemies(walker: Walker, *, shoots: bool) -> tuple[Door, Path] | None:
    """The unlocked door that a fighter had best open next, and its path to there.

    One that `shoots` needs none while it sees an enemy.
    """
    world, own, board = walker.world, walker.figure, walker.world.board
    if all(door.open for door in board.doors) or contacts(world, own):
        return None
    goals = {enemy.hex for enemy in enemies(world, own)}
    if not goals or (shoots and any(board.sees(own.hex, goal) for goal in goals)):
        return None
    return door_to_any(walker, goals)


def door_to_any(walker: Walker, goals: Collection[Hex]) -> tuple[Door, Path] | None:
    """The unlocked door that shortens the way to the nearest goal, and the path to that door."""
    board = walker.world.board
    way = _way(walker, board.with_doors_open, goals, SEARCH_LIMIT) if board.doors else None
    door = way and _first_door(board, way[0])
    if not (way and door) or _way(walker, board, goals, way[1] + DOOR_COST):
        return None
    path = Pathfinder(walker).to_any(spots_for(board, door))
    return None if path is None else (door, path)


def _way(
    walker: Walker, board: Board, goals: Collection[Hex], budget: int
) -> tuple[Path, int] | None:
    """The hexes from the figure's own to the nearest goal, and their cost. Figures may move on."""
    start, reached = walker.figure.hex, dict[Hex, Reached]()

    def cost(at: Hex) -> int | None:
        return 1 if at in goals else walker.costs.get(board.terrain(at))

    for wave in waves(start, budget, cost, around=board.neighbours):
        reached |= wave
        if (goal := next((at for at in wave if at in goals), None)) is not None:
            return (start, *path_to(reached, goal)), reached[goal].cost
    return None


def _first_door(board: Board, hexes: Path) -> Door | None:
    shut = {step: door for door in board.doors if not door.open for step in board.door_edges(door)}
    return next((shut[step] for a, b in pairwise(hexes) if (step := edge(a, b)) in shut), None)
