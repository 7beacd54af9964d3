"""The JSON of Watabou's One Page Dungeon: rectangles of floor, with doors and notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from math import floor
from typing import Annotated

import shapely
from pydantic import Field
from shapely.affinity import scale, translate
from shapely.geometry.base import BaseGeometry

from tischrunde.board.doors import Door, Material
from tischrunde.board.ground import Board
from tischrunde.board.limits import check_walls
from tischrunde.board.plans import dug_out
from tischrunde.board.terrain import Terrain
from tischrunde.engine.objects import Exit
from tischrunde.hexes import Hex, Segment, centre
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.map_files.dungeon import Dungeon, Frame, MapFile, RoomNote, exact, hex_for
from tischrunde.tabletop.map_files.entrance import likely_entrance
from tischrunde.tabletop.map_files.fields import Coordinate, Extent, Listed, Spot
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH
from tischrunde.tabletop.objects.validation import MAX_PIN_NUMBER, check_object_count

MAX_SHAPES = 2_000
"""Of rectangles and columns. The generator's largest dungeons have a few hundred."""
ROCK_AROUND = 1
COLUMN_RADIUS = 0.2


class _Type(IntEnum):
    OPENING = 0
    DOOR = 1
    NARROW_OPENING = 2
    WAY_OUT = 3
    PORTCULLIS = 4
    DOUBLE_DOOR = 5
    SECRET_DOOR = 6
    STEEL_DOOR = 7
    STAIRS_DOWN = 8
    STAIRWELL = 9


_DOORS = {
    _Type.DOOR: partial(Door),
    _Type.PORTCULLIS: partial(
        Door, name=Name("Fallgitter", "Portcullis"), material=Material.METAL, see_through=True
    ),
    _Type.DOUBLE_DOOR: partial(Door, name=Name("Flügeltür", "Double door")),
    _Type.SECRET_DOOR: partial(Door, material=Material.STONE, secret=True),
    _Type.STEEL_DOOR: partial(Door, name=Name("Stahltür", "Steel door"), material=Material.METAL),
}
_WAYS_OUT = {
    _Type.WAY_OUT: Name("Ausgang", "Way out"),
    _Type.STAIRS_DOWN: Name("Treppe nach unten", "Stairs down"),
}

_Text = Annotated[str, Field(max_length=MAX_NOTE_LENGTH)]


@dataclass(frozen=True)
class _Rect:
    x: Coordinate
    y: Coordinate
    w: Extent
    h: Extent
    rotunda: bool = False

    @property
    def box(self) -> BaseGeometry:
        return shapely.box(self.x, self.y, self.x + self.w, self.y + self.h)


@dataclass(frozen=True)
class _Direction:
    x: int
    y: int

    def __post_init__(self) -> None:
        if abs(self.x) + abs(self.y) != 1:
            raise ValueError("A door faces along the squares.")


@dataclass(frozen=True)
class _Doorway:
    """It fills one square, and `dir` leads through it, away from the entrance."""

    x: Coordinate
    y: Coordinate
    dir: _Direction
    type: _Type = _Type.DOOR

    @property
    def square(self) -> _Rect:
        return _Rect(self.x, self.y, 1, 1)

    def spot(self, ahead: float = 0, aside: float = 0) -> tuple[float, float]:
        """A spot by its distances from the square's middle."""
        dx, dy = self.dir.x, self.dir.y
        return self.x + 0.5 + ahead * dx - aside * dy, self.y + 0.5 + ahead * dy + aside * dx


@dataclass(frozen=True)
class _Note:
    pos: Spot
    text: _Text | None = None
    ref: Annotated[int | _Text, Field(union_mode="left_to_right")] = ""

    @property
    def number(self) -> int | None:
        return self.ref if isinstance(self.ref, int) and self.ref > 0 else None


@dataclass(frozen=True)
class OnePageDungeon:
    rects: Annotated[Listed[_Rect], Field(min_length=1)]
    doors: Listed[_Doorway] = ()
    notes: Listed[_Note] = ()
    columns: Listed[Spot] = ()
    """Each by its middle."""
    water: Listed[Spot] = ()
    """Each square by its upper left corner."""
    title: _Text | None = None
    story: _Text | None = None

    def read(self) -> MapFile:
        if len(self.rects) + len(self.columns) > MAX_SHAPES:
            raise Refusal(
                "map-too-detailed",
                "The map has more than {most} rooms, corridors and columns. Make a smaller one.",
                most=MAX_SHAPES,
            )
        check_object_count(len(self.doors) + len(self.notes))
        frame = self._frame()
        board = self._board(frame)

        def place(x: float, y: float) -> Hex | None:
            return hex_for(board, frame.point(x, y))

        notes = tuple(
            RoomNote(at, min(note.number or count, MAX_PIN_NUMBER), note.text or "")
            for count, note in enumerate(self.notes, start=1)
            if (at := place(note.pos.x, note.pos.y))
        )
        ways_out = tuple(
            Exit(at=at, name=_WAYS_OUT[door.type])
            for door in self.doors
            if door.type in _WAYS_OUT and (at := place(*door.spot()))
        )
        entrance = place(0.5, 0.5) or likely_entrance(board, ())
        dungeon = Dungeon(board, entrance, (), notes, ways_out, self.story or "")
        return MapFile(dungeon, frame, self.title or "")

    def _frame(self) -> Frame:
        rects = (*self.rects, *(door.square for door in self.doors))
        left, top = (min(edges) for edges in zip(*((r.x, r.y) for r in rects), strict=True))
        width = max(r.x + r.w for r in rects) - left + 2 * ROCK_AROUND
        height = max(r.y + r.h for r in rects) - top + 2 * ROCK_AROUND
        return Frame(left - ROCK_AROUND, top - ROCK_AROUND, width, height)

    def _board(self, frame: Frame) -> Board:
        columns = [shapely.Point(c.x, c.y).buffer(COLUMN_RADIUS, 2) for c in self.columns]
        plan = shapely.union_all(list(self._floors())).difference(shapely.union_all(columns))
        doors = [_DOORS[d.type](span=_span(d, frame)) for d in self.doors if d.type in _DOORS]
        board = dug_out(frame.columns, frame.rows, [translate(plan, *frame.point(0, 0))], doors)
        check_walls(board)
        return board.painted(self._wet(frame, board), Terrain.WATER)

    def _floors(self) -> Iterator[BaseGeometry]:
        yield from (door.square.box for door in self.doors)
        for rect in self.rects:
            yield from self._rotunda(rect) if rect.rotunda else [rect.box]

    def _rotunda(self, rect: _Rect) -> Iterator[BaseGeometry]:
        """A circle touches a doorway in one point only, so each is lengthened to the middle."""
        x, y = rect.x + rect.w / 2, rect.y + rect.h / 2
        yield scale(shapely.Point(x, y).buffer(0.5, 8), rect.w, rect.h)
        for door in self.doors:
            if rect.x <= door.x < rect.x + rect.w and door.y in (rect.y - 1, rect.y + rect.h):
                yield shapely.box(door.x, door.y + 0.5, door.x + 1, y)
            elif rect.y <= door.y < rect.y + rect.h and door.x in (rect.x - 1, rect.x + rect.w):
                yield shapely.box(door.x + 0.5, door.y, x, door.y + 1)

    def _wet(self, frame: Frame, board: Board) -> Iterator[Hex]:
        squares, first = {(spot.x, spot.y) for spot in self.water}, frame.first_centre
        for h in board.hexes:
            x, y = centre(h)
            wet = (floor(first.x + x), floor(first.y + y)) in squares
            if wet and board.terrain(h) is Terrain.OPEN:
                yield h


def _span(door: _Doorway, frame: Frame) -> Segment:
    """A secret door is flush with the wall that the party comes to. A niche would give it away."""
    ahead = -0.5 if door.type is _Type.SECRET_DOOR else 0
    ends = (frame.point(*door.spot(ahead, aside)) for aside in (-0.5, 0.5))
    return Segment(*(exact(*end) for end in ends))
