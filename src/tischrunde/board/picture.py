"""The background picture of a map."""

from dataclasses import dataclass
from math import ceil

from tischrunde.hexes import ROW_HEIGHT


@dataclass(frozen=True)
class Picture:
    """A picture and its position, in hex widths from the board's upper left corner.

    With flat tops the board is drawn turned, and the picture hangs from the upper right corner.
    """

    id: str
    aspect: float
    """Its width over its height."""
    across: float = 20
    left: float = 0
    top: float = 0

    def board_size(self, *, flat_topped: bool) -> tuple[int, int]:
        """The width and height of a board that covers it.

        >>> Picture("", aspect=2, across=20.5).board_size(flat_topped=False)
        (20, 12)
        >>> Picture("", aspect=2, across=20.5).board_size(flat_topped=True)
        (10, 24)
        """
        down = self.top + self.across / self.aspect
        along_rows, along_columns = self.left + self.across, down
        if flat_topped:
            along_rows, along_columns = down, self.across - self.left
        # Odd rows jut out by half a hex, and the last row's tips by a third of a row.
        sides = along_rows - 1 / 2, along_columns / ROW_HEIGHT - 1 / 3
        width, height = (max(1, ceil(round(side, 1))) for side in sides)
        return width, height
