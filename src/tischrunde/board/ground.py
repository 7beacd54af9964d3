"""A rectangle of hexes, and drawings of one as text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tischrunde.board.terrain import BY_SYMBOL, Terrain
from tischrunde.hexes import Hex, lines, neighbours
from tischrunde.i18n import Refusal

MAX_SIDE_LENGTH = 200


@dataclass(frozen=True)
class Board:
    """A map's terrain: one string for each row and one `Terrain.symbol` for each hex."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        _check_size(self.width, self.height)
        for number, row in enumerate(self.rows, start=1):
            if len(row) != self.width:
                raise Refusal(
                    "board_ragged",
                    "Row {row} of the map has {found} hexes, but the first has {width}. "
                    "Make all rows equally long.",
                    row=number,
                    found=len(row),
                    width=self.width,
                )
            if unknown := set(row) - BY_SYMBOL.keys():
                raise Refusal(
                    "board_symbol",
                    "Row {row} of the map holds “{symbol}”, which is no terrain. "
                    "Use one of these: {symbols}",
                    row=number,
                    symbol=min(unknown),
                    symbols=" ".join(BY_SYMBOL),
                )

    @classmethod
    def blank(cls, width: int, height: int) -> Board:
        _check_size(width, height)
        return cls((Terrain.OPEN.symbol * width,) * height)

    @classmethod
    def drawn(cls, text: str) -> Board:
        r"""A board from a drawing with spaces between the hexes and odd rows indented.

        A character that is no terrain stands on open ground; see `find_marks`.

        >>> Board.drawn("A . # \n . ~ T").rows
        ('..#', '.~T')
        """
        return cls(
            tuple(
                "".join(cell if cell in BY_SYMBOL else Terrain.OPEN.symbol for cell in row)
                for row in _cells(text)
            )
        )

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        """Every hex, row by row."""
        return tuple(self._terrain)

    @cached_property
    def _terrain(self) -> dict[Hex, Terrain]:
        return {
            Hex.at(column, row): BY_SYMBOL[symbol]
            for row, symbols in enumerate(self.rows)
            for column, symbol in enumerate(symbols)
        }

    @cached_property
    def _see_through(self) -> frozenset[Hex]:
        return frozenset(h for h, terrain in self._terrain.items() if not terrain.blocks_sight)

    def __contains__(self, h: object) -> bool:
        return h in self._terrain

    def terrain(self, h: Hex) -> Terrain:
        """The terrain of a hex. Beyond the edge everything is wall."""
        return self._terrain.get(h, Terrain.WALL)

    def on_edge(self, h: Hex) -> bool:
        return h in self and any(beside not in self for beside in neighbours(h))

    def painted(self, hexes: Iterable[Hex], terrain: Terrain) -> Board:
        """A copy with `hexes` changed to `terrain`. Those beyond the edge are left out."""
        rows = [list(row) for row in self.rows]
        for h in hexes:
            if h in self:
                rows[h.row][h.column] = terrain.symbol
        return Board(tuple("".join(row) for row in rows))

    def resized(self, width: int, height: int) -> Board:
        """A copy that is cut off or filled up with open ground, at the right and at the bottom."""
        _check_size(width, height)
        rows = (*self.rows, *[""] * height)[:height]
        return Board(tuple(row[:width].ljust(width, Terrain.OPEN.symbol) for row in rows))

    def open_lines(self, a: Hex, b: Hex) -> tuple[tuple[Hex, ...], ...]:
        """Those of `lines(a, b)` that nothing blocks. One sees into a forest, but not through."""
        return tuple(filter(self._see_through.issuperset, lines(a, b)))

    def sees(self, a: Hex, b: Hex) -> bool:
        return bool(self.open_lines(a, b))


def find_marks(text: str) -> dict[str, Hex]:
    """Where each character that is no terrain stands in a drawing. `T` is forest, not a mark."""
    return {
        cell: Hex.at(column, row)
        for row, cells in enumerate(_cells(text))
        for column, cell in enumerate(cells)
        if cell not in BY_SYMBOL
    }


def _cells(text: str) -> list[str]:
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def _check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE_LENGTH and 1 <= height <= MAX_SIDE_LENGTH):
        raise Refusal(
            "board_size",
            "A map cannot be {width} × {height} hexes. Choose from 1 to {most} for each side.",
            width=width,
            height=height,
            most=MAX_SIDE_LENGTH,
        )
