"""The outlines of rooms and corridors, from the few points that a drag gives."""

from dataclasses import dataclass
from enum import StrEnum
from math import pi

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from tischrunde.hexes import ROW_HEIGHT, Point

ROUGHNESS = 0.2
"""How far a cave's wall strays from the smooth outline, in hexes."""
_PIECE = 0.8
"""About how long the straight pieces of a curved or rough wall are."""


class Form(StrEnum):
    RECTANGLE = "rectangle"
    ROUND = "round"
    CORRIDOR = "corridor"


@dataclass(frozen=True)
class Shape:
    """A room fills the box around its points. A corridor follows them, and is one hex wide."""

    form: Form
    points: tuple[Point, ...]
    rough: bool = False
    """Whether its walls are uneven, as in a cave."""

    @property
    def outline(self) -> BaseGeometry:
        if self.form is Form.CORRIDOR:
            smooth = _tunnel(self.points) if self.rough else _corridor(self.points)
        else:
            box = shapely.box(*shapely.MultiPoint(self.points).bounds)
            smooth = _oval(box) if self.form is Form.ROUND else _blunted(box) if self.rough else box
        return _roughened(smooth) if self.rough and smooth.area else smooth


def line_through(points: tuple[Point, ...]) -> BaseGeometry:
    return shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])


def _corridor(points: tuple[Point, ...]) -> BaseGeometry:
    """It is one row high where it runs east, so that its walls line up with those of rooms."""
    in_rows = line_through(tuple(Point(x, y / ROW_HEIGHT) for x, y in points))
    wide = in_rows.buffer(0.5, cap_style="square", join_style="mitre", mitre_limit=1.5)
    return affinity.scale(wide, 1, ROW_HEIGHT, origin=(0, 0))


def _tunnel(points: tuple[Point, ...]) -> BaseGeometry:
    """It is wide enough that no roughness pinches it shut."""
    return line_through(points).buffer(0.55 + ROUGHNESS, quad_segs=2)


def _blunted(box: BaseGeometry) -> BaseGeometry:
    west, north, east, south = box.bounds
    radius = min(east - west, south - north, 5) / 3
    return box.buffer(-radius).buffer(radius, quad_segs=2)


def _oval(box: BaseGeometry) -> BaseGeometry:
    west, north, east, south = box.bounds
    across, down = (east - west) / 2, (south - north) / 2
    quarter = min(max(3, round(pi * (across + down) / 4 / _PIECE)), 32)
    circle = shapely.Point(west + across, north + down).buffer(1, quad_segs=quarter)
    return affinity.scale(circle, across, down)


def _roughened(smooth: BaseGeometry) -> BaseGeometry:
    def shaken(corners: np.ndarray) -> np.ndarray:
        # The noise depends on the place alone, as no command may touch a random generator.
        noise = np.sin(corners.round(2) @ [[12.9898, 39.3468], [78.233, 11.135]]) * 43758.5453 % 1
        return np.asarray(corners + (noise - 0.5) * ROUGHNESS * 2**0.5)

    rough = shapely.transform(smooth.segmentize(_PIECE), shaken)
    return shapely.make_valid(rough, method="structure", keep_collapsed=False)
