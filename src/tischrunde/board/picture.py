"""The background picture of a map."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    """A picture and its position, in hex widths from the board's upper left corner."""

    id: str
    aspect: float
    """Its width over its height."""
    across: float = 20
    left: float = 0
    top: float = 0
