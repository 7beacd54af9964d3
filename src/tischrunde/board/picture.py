"""A picture, and how it lies under the hexes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    """Lengths are in hex widths, from the upper left corner of the box around the board."""

    id: str
    aspect: float
    """Its width over its height."""
    across: float = 20
    left: float = 0
    top: float = 0
