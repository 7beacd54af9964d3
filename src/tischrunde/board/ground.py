"""A rectangle of hexes, and drawings of one as text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property, lru_cache
from zlib import crc32

from tischrunde.board.doors import Door
from tischrunde.board.terrain import BY_SYMBOL, Terrain
from tischrunde.board.walls import NO_WALLS, Edge, Walls, edge, edges_across, line_between
from tischrunde.hexes import Hex, Segment, lines, neighbours
from tischrunde.i18n import Refusal

MAX_SIDE_LENGTH = 200
_WALL = Terrain.WALL


@dataclass(frozen=True)
class Board:
    """A map's terrain, walls and doors. It answers who can step where, and who sees whom."""

    rows: tuple[str, ...]
    """One string for each row, and one `Terrain.symbol` for each hex."""
    walls: Walls = NO_WALLS
    doors: tuple[Door, ...] = ()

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

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Unlike a string's own hash, it still holds when the board is sent to another process.
        opened = tuple(door.open for door in self.doors)
        return hash((crc32("".join(self.rows).encode()), self.walls, opened))

    def __getstate__(self) -> dict[str, object]:
        """The lab's workers get it without what is cached, which includes a local function."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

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

    def cost_unless_rock(self, h: Hex) -> int | None:
        """The cost of a step for a search that asks only whether there is a way."""
        return None if self.terrain(h) is Terrain.WALL else 1

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        """Every hex, row by row."""
        return rectangle(self.width, self.height)

    @cached_property
    def terrains(self) -> dict[Hex, Terrain]:
        return dict(zip(self.hexes, map(BY_SYMBOL.__getitem__, "".join(self.rows)), strict=True))

    def prices(self, costs: Mapping[Terrain, int]) -> dict[Hex, int]:
        """The cost of each hex whose terrain is known and has one. Do not change the result."""
        key = tuple(costs.items())
        if key not in self._prices:
            known = (each for each in self.terrains.items() if each[1] is not Terrain.UNKNOWN)
            self._prices[key] = {h: costs[terrain] for h, terrain in known if terrain in costs}
        return self._prices[key]

    @cached_property
    def _prices(self) -> dict[object, dict[Hex, int]]:
        return {}

    @cached_property
    def _see_through(self) -> frozenset[Hex]:
        return frozenset(h for h, terrain in self.terrains.items() if not terrain.blocks_sight)

    def __contains__(self, h: object) -> bool:
        return h in self.terrains

    def terrain(self, h: Hex) -> Terrain:
        """The terrain of a hex. Beyond the edge everything is wall."""
        return self.terrains.get(h, _WALL)

    def on_edge(self, h: Hex) -> bool:
        return h in self and any(beside not in self for beside in neighbours(h))

    @cached_property
    def border(self) -> tuple[Hex, ...]:
        """Every hex that is `on_edge`."""
        return tuple(filter(self.on_edge, self.hexes))

    def painted(self, hexes: Iterable[Hex], terrain: Terrain) -> Board:
        """A copy with `hexes` changed to `terrain`. Those beyond the edge are left out."""
        rows = [list(row) for row in self.rows]
        for h in hexes:
            if h in self:
                rows[h.row][h.column] = terrain.symbol
        return replace(self, rows=tuple("".join(row) for row in rows))

    def resized(self, width: int, height: int) -> Board:
        """A copy that is cut off or filled up with open ground, at the right and at the bottom."""
        _check_size(width, height)
        rows = (*self.rows, *[""] * height)[:height]
        rows = tuple(row[:width].ljust(width, Terrain.OPEN.symbol) for row in rows)
        return replace(self, rows=rows)

    @cached_property
    def doorways(self) -> frozenset[Segment]:
        return frozenset(door.span for door in self.doors)

    def door_edges(self, door: Door) -> tuple[Edge, ...]:
        """The steps that lead through a door while it is open."""
        return self.walls.passage(door.span)

    @cached_property
    def barred(self) -> frozenset[Edge]:
        """The steps that a wall or a shut door bars."""
        shut = (e for door in self.doors if not door.open for e in edges_across(door.span))
        return self.walls.edges.difference(self._open_edges).union(shut)

    @cached_property
    def _open_edges(self) -> frozenset[Edge]:
        return frozenset(e for door in self.doors if door.open for e in self.door_edges(door))

    @cached_property
    def neighbours(self) -> Callable[[Hex], tuple[Hex, ...]]:
        """Gives the hexes around one that no wall or shut door parts from it."""
        barred = self.barred
        if not barred:
            return neighbours

        @cache
        def unbarred(h: Hex) -> tuple[Hex, ...]:
            return tuple([other for other in neighbours(h) if edge(h, other) not in barred])

        return unbarred

    def adjacent(self, a: Hex, b: Hex) -> bool:
        """Whether a step or a blow reaches from one hex to the other."""
        return b in self.neighbours(a)

    def within_reach(self, a: Hex, b: Hex) -> bool:
        """Whether the hexes are the same or `adjacent`."""
        return a == b or self.adjacent(a, b)

    @cached_property
    def with_doors_open(self) -> Board:
        """The board after every door that is neither locked nor secret has been opened."""
        doors = (d if d.locked or d.secret else replace(d, open=True) for d in self.doors)
        return replace(self, doors=tuple(doors)) if self.doors else self

    @cached_property
    def opaque_doors(self) -> Walls:
        """The doors that bar sight now."""
        return Walls(tuple(d.span for d in self.doors if not (d.open or d.see_through)))

    def walled_off(self, a: Hex, b: Hex) -> bool:
        """Whether a wall or a door bars sight between two hexes."""
        if not (self.walls.segments or self.doors) or self.within_reach(a, b):
            return False
        line = line_between(a, b)
        return self.walls.block(line) or self.opaque_doors.block(line)

    def open_lines(self, a: Hex, b: Hex) -> tuple[tuple[Hex, ...], ...]:
        """Those of `lines(a, b)` that nothing blocks. One sees into a forest, but not through."""
        if self.walled_off(a, b):
            return ()
        return tuple(filter(self._see_through.issuperset, lines(a, b)))

    def sees(self, a: Hex, b: Hex) -> bool:
        return bool(self.open_lines(a, b))


@lru_cache(maxsize=16)
def rectangle(width: int, height: int) -> tuple[Hex, ...]:
    """The hexes of a board of this size, row by row."""
    return tuple(Hex.at(column, row) for row in range(height) for column in range(width))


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
