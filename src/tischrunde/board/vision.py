"""Fields of view: all that `Board.sees` from one hex, found at once."""

from functools import cache, lru_cache
from math import tau

import numpy as np

from tischrunde.board.ground import Board
from tischrunde.board.rays import Flags, Floats, Integers, as_array, crossing, numbered, standpoints
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import Walls, standpoint
from tischrunde.hexes import Hex, lines, within

_OPAQUE = [ord(terrain.symbol) for terrain in Terrain if terrain.blocks_sight]
_WALLS_AT_ONCE = 512
"""The nearest walls hide most, so that the later batches are tried on few hexes."""
_MARGIN = 1e-6


@lru_cache(maxsize=128)
def field_of_view(board: Board, eye: Hex, radius: int) -> frozenset[Hex]:
    """The hexes at most `radius` away that one sees from a hex, where there is light."""
    offsets, between = _sightlines(radius)
    q, r = (offsets + eye).T
    column = q + r // 2
    on_board = (r >= 0) & (r < board.height) & (column >= 0) & (column < board.width)
    number = np.where(on_board, r * board.width + column, 0)
    opaque = np.append(~on_board | _opaque(board.rows)[number], False)
    blocked = np.logical_or.reduce(opaque[between], axis=2)
    left = np.flatnonzero(on_board & ~(blocked[:, 0] & blocked[:, 1]))
    if board.walls or board.doors:
        left = left[_unwalled(board, eye, radius, q[left], r[left])]
    beside = (h for h in (eye, *board.neighbours(eye)) if radius and h in board)
    return frozenset([*map(board.hexes.__getitem__, number[left].tolist()), *beside])


@cache
def _sightlines(radius: int) -> tuple[Integers, Integers]:
    """The hexes around the origin, and for each its two lines as indices, filled up with -1."""
    origin = Hex(0, 0)
    around = within(origin, radius)
    index = {h: number for number, h in enumerate(around)}
    between = np.full((len(around), 2, radius), -1, np.intp)
    for number, h in enumerate(around):
        found = lines(origin, h)
        for side, line in enumerate((found[0], found[-1])):
            between[number, side, : len(line)] = [index[crossed] for crossed in line]
    return np.array(around, np.intp), between


@lru_cache(maxsize=8)
def _opaque(rows: tuple[str, ...]) -> Flags:
    return np.isin(np.frombuffer("".join(rows).encode(), np.uint8), _OPAQUE)


@lru_cache(maxsize=16)
def _wall_array(walls: Walls) -> Floats:
    return as_array(walls.segments)


def _unwalled(board: Board, eye: Hex, radius: int, q: Integers, r: Integers) -> Integers:
    """The indices of those hexes that no wall or door hides from the eye."""
    here, there = np.array(standpoint(eye)), standpoints(q, r)
    # As in `line_between`, so that rounding cannot make sight one-sided.
    first = ((q > eye.q) | ((q == eye.q) & (r > eye.r)))[:, None]
    looks = np.hstack((np.where(first, here, there), np.where(first, there, here)))

    walls = np.vstack((_wall_array(board.walls), _wall_array(board.opaque_doors)))
    one, other = walls[:, :2] - here, walls[:, 2:] - here
    gap = np.maximum(np.minimum(one, other), -np.maximum(one, other)).clip(0)
    away = np.hypot(gap[:, 0], gap[:, 1])
    near = np.flatnonzero(away <= radius + 1)
    walls = walls[near[np.argsort(away[near])]]

    angles = np.arctan2(there[:, 1] - here[1], there[:, 0] - here[0])
    left = np.argsort(angles)
    for start in range(0, len(walls), _WALLS_AT_ONCE):
        batch = walls[start : start + _WALLS_AT_ONCE]
        look, wall = _facing(angles[left], batch - np.tile(here, 2))
        left = np.delete(left, look[crossing(looks[left[look]], batch[wall])])
    return left


def _facing(angles: Floats, walls: Floats) -> tuple[Integers, Integers]:
    """As two arrays of indices, each of these rising angles with each wall that lies that way."""
    one, other = np.arctan2(walls[:, 1], walls[:, 0]), np.arctan2(walls[:, 3], walls[:, 2])
    low, high = np.minimum(one, other), np.maximum(one, other)
    wraps = high - low > np.pi
    low, high = np.where(wraps, high, low), np.where(wraps, low + tau, high)
    thrice = np.concatenate((angles - tau, angles, angles + tau))
    first, end = np.searchsorted(thrice, (low - _MARGIN, high + _MARGIN))
    wall, place = numbered(end - first)
    return (first[wall] + place) % max(len(angles), 1), wall
