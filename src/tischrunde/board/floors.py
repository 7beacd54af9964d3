"""The ground that belongs to a hex. Walls cut through hexes, so it is not always a hexagon."""

from collections.abc import Sequence

import numpy as np
import shapely

from tischrunde.board.ground import Board
from tischrunde.board.rays import Floats, as_array
from tischrunde.board.walls import standpoint
from tischrunde.hexes import Hex

REACH = 1.4
"""The corner of a room can be 1.33 hexes from the nearest centre inside it."""

_ANGLES = np.radians(np.arange(0, 360, 7.5))
_RAYS = np.column_stack((np.cos(_ANGLES), np.sin(_ANGLES)))
_TO_HEX_EDGE = 0.5 / np.cos((_ANGLES + np.pi / 6) % (np.pi / 3) - np.pi / 6)
_PAIRS_AT_ONCE = 20_000


def floor_of(board: Board, hexes: Sequence[Hex], beyond_walls: float = 0) -> Floats:
    """The corners of a polygon for each hex, which ends at any wall or shut door within `REACH`."""
    origins = np.array([standpoint(h) for h in hexes]).reshape(-1, 2)
    walls = as_array((*board.walls.segments, *board.opaque_doors.segments)).reshape(-1, 2, 2)
    pairs = shapely.STRtree(np.asarray(shapely.linestrings(walls))).query(
        shapely.points(origins), "dwithin", REACH
    )
    to_wall = np.full((len(origins), len(_RAYS)), np.inf)
    for origin, wall in np.array_split(pairs, pairs.shape[1] // _PAIRS_AT_ONCE + 1, axis=1):
        np.minimum.at(to_wall, origin, _hits(walls[wall] - origins[origin, None]))
    lengths = np.where(to_wall <= REACH, to_wall + beyond_walls, _TO_HEX_EDGE)
    corners: Floats = origins[:, None] + lengths[..., None] * _RAYS
    return corners


def _hits(walls: Floats) -> Floats:
    """How far each ray from (0, 0) runs until it meets each wall, or infinity."""
    (x, y), (dx, dy) = walls[:, 0].T[..., None], (walls[:, 1] - walls[:, 0]).T[..., None]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = _RAYS[:, 0] * dy - _RAYS[:, 1] * dx
        far, along = (x * dy - y * dx) / slant, (x * _RAYS[:, 1] - y * _RAYS[:, 0]) / slant
    # Without the slack, a ray could slip between two walls that meet.
    return np.where((far >= 0) & (abs(along - 0.5) <= 0.5 + 1e-9), far, np.inf)
