"""Which hexes of a board the players have not seen."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress

from tischrunde.board.ground import Board, rectangle
from tischrunde.board.terrain import Terrain
from tischrunde.hexes import Hex

COVERED, CLEAR = Terrain.UNKNOWN.symbol, Terrain.OPEN.symbol


@dataclass(frozen=True)
class Fog:
    rows: tuple[str, ...]
    """Rows of `COVERED` and `CLEAR`, in the shape of the board's."""

    @classmethod
    def over(cls, board: Board) -> Fog:
        return cls((COVERED * board.width,) * board.height)

    @cached_property
    def clear(self) -> frozenset[Hex]:
        hexes = rectangle(len(self.rows[0]), len(self.rows))
        return frozenset(compress(hexes, map(CLEAR.__eq__, "".join(self.rows))))

    def covers(self, h: Hex) -> bool:
        inside = 0 <= h.row < len(self.rows) and 0 <= h.column < len(self.rows[0])
        return inside and self.rows[h.row][h.column] == COVERED

    def changed(self, hexes: Iterable[Hex], *, covered: bool) -> Fog:
        """A copy with `hexes` covered or cleared. All of them must be on the board."""
        rows = [list(row) for row in self.rows]
        for h in hexes:
            rows[h.row][h.column] = COVERED if covered else CLEAR
        return Fog(tuple("".join(row) for row in rows))

    def cleared(self, stretches: Iterable[tuple[int, int, int]]) -> Fog:
        """A copy with stretches cleared, each given as its row, first column and length."""
        rows = list(self.rows)
        for row, first, length in stretches:
            rows[row] = rows[row][:first] + CLEAR * length + rows[row][first + length :]
        return Fog(tuple(rows))

    def fitted(self, board: Board) -> Fog:
        """A copy for a board of another size. New hexes are covered."""
        rows = (*self.rows, *[""] * board.height)[: board.height]
        return Fog(tuple(row[: board.width].ljust(board.width, COVERED) for row in rows))


@lru_cache(maxsize=16)
def masked(board: Board, fog: Fog) -> Board:
    """The board with unknown terrain wherever the fog lies."""
    return replace(board, rows=tuple(map(_masked_row, board.rows, fog.rows)))


@lru_cache(maxsize=1024)
def _masked_row(terrain: str, cover: str) -> str:
    """A step changes few rows."""
    return "".join(COVERED if f == COVERED else t for t, f in zip(terrain, cover, strict=True))
