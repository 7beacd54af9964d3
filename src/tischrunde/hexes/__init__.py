"""Geometry of a grid of pointy-top hexes. It knows neither terrain nor figures.

>>> distance(Hex.at(0, 0), Hex.at(3, 2))
4
"""

from tischrunde.hexes.grid import (
    DIRECTIONS,
    Hex,
    direction,
    distance,
    lines,
    neighbours,
    opposite,
    step,
    steps_towards,
    within,
)
from tischrunde.hexes.paths import Distances, Reached, Search, flood, path_to, waves
from tischrunde.hexes.plane import ROW_HEIGHT, Point, Segment, centre, crosses, hex_at
