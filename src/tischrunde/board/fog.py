"""Which hexes of a board the players have not seen."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tischrunde.board.ground import Board
from tischrunde.board.terrain import Terrain
from tischrunde.hexes import Hex, within

COVERED, CLEAR = Terrain.UNKNOWN.symbol, Terrain.OPEN.symbol


@dataclass(frozen=True)
class Fog:
    rows: tuple[str, ...]
    """Rows of `COVERED` and `CLEAR`, in the shape of the board's."""

    @classmethod
    def over(cls, board: Board) -> Fog:
        return cls((COVERED * board.width,) * board.height)

    def covers(self, h: Hex) -> bool:
        inside = 0 <= h.row < len(self.rows) and 0 <= h.column < len(self.rows[0])
        return inside and self.rows[h.row][h.column] == COVERED

    def changed(self, hexes: Iterable[Hex], *, covered: bool) -> Fog:
        """A copy with `hexes` covered or cleared. All of them must be on the board."""
        rows = [list(row) for row in self.rows]
        for h in hexes:
            rows[h.row][h.column] = COVERED if covered else CLEAR
        return Fog(tuple("".join(row) for row in rows))

    def fitted(self, board: Board) -> Fog:
        """A copy for a board of another size. New hexes are covered."""
        rows = (*self.rows, *[""] * board.height)[: board.height]
        return Fog(tuple(row[: board.width].ljust(board.width, COVERED) for row in rows))


@lru_cache(maxsize=16)
def masked(board: Board, fog: Fog) -> Board:
    """The board with unknown terrain wherever the fog lies."""
    return Board(
        tuple(
            "".join(COVERED if f == COVERED else t for t, f in zip(row, cover, strict=True))
            for row, cover in zip(board.rows, fog.rows, strict=True)
        )
    )


@lru_cache(maxsize=32)
def in_sight(board: Board, eye: Hex, radius: int) -> tuple[Hex, ...]:
    return tuple(h for h in within(eye, radius) if h in board and board.sees(eye, h))
