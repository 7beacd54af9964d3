"""What a map file becomes, and how its squares lie under the hexes."""

from dataclasses import dataclass, replace
from math import ceil, dist, sqrt
from typing import Self

from tischrunde.board.ground import MAX_SIDE_LENGTH, Board
from tischrunde.board.picture import Picture
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import standpoint
from tischrunde.engine.objects import Exit, Lamp
from tischrunde.hexes import ROW_HEIGHT, Hex, Point, Segment, centre, hex_at, within
from tischrunde.i18n import Refusal

FIRST_CENTRE = Point(0.251, 0.437)
"""From the map's upper left corner. It keeps all centres off the lines between the squares."""


@dataclass(frozen=True)
class RoomNote:
    """It becomes a pin, with the text as the game master's note."""

    at: Hex
    number: int
    text: str


@dataclass(frozen=True)
class Dungeon:
    board: Board
    entrance: Hex
    lights: tuple[Lamp, ...] = ()
    notes: tuple[RoomNote, ...] = ()
    ways_out: tuple[Exit, ...] = ()
    story: str = ""
    """It becomes the game master's note on the scene."""

    def drained(self) -> Self:
        """A copy with rough ground for its water, so that nobody has to swim."""
        wet = (h for h in self.board.hexes if self.board.terrain(h) is Terrain.WATER)
        return replace(self, board=self.board.painted(wet, Terrain.ROUGH))


@dataclass(frozen=True)
class Frame:
    """The rectangle of a file's squares that the board covers. A hex is as wide as a square."""

    left: float
    top: float
    width: float
    height: float

    def __post_init__(self) -> None:
        if max(self.columns, self.rows) > MAX_SIDE_LENGTH:
            raise Refusal(
                "map-too-wide",
                "The map would be {columns} × {rows} hexes, and {most} × {most} is the most. "
                "Export a smaller part of it.",
                columns=self.columns,
                rows=self.rows,
                most=MAX_SIDE_LENGTH,
            )

    @property
    def columns(self) -> int:
        return ceil(self.width - FIRST_CENTRE.x)

    @property
    def rows(self) -> int:
        return ceil((self.height - FIRST_CENTRE.y) / ROW_HEIGHT)

    @property
    def first_centre(self) -> Point:
        """Where the board's first hex lies among the squares."""
        return Point(self.left + FIRST_CENTRE.x, self.top + FIRST_CENTRE.y)

    def point(self, x: float, y: float) -> Point:
        """Where a spot among the squares lies in the board's plane."""
        return Point(x - self.left - FIRST_CENTRE.x, y - self.top - FIRST_CENTRE.y)

    def filled_by(self, picture: str, aspect: float) -> Picture:
        """A picture that lies exactly on the squares. A `Picture` counts from a hex's corner."""
        left, top = 0.5 - FIRST_CENTRE.x, 1 / sqrt(3) - FIRST_CENTRE.y
        return Picture(picture, aspect, self.width, left, top)


@dataclass(frozen=True)
class MapFile:
    dungeon: Dungeon
    frame: Frame
    title: str = ""
    picture: bytes = b""
    """It fills the frame."""
    dark: bool = False


def exact(x: float, y: float) -> Point:
    """A point with as many decimals as the files have. With fewer, a wall could cross a step."""
    return Point(round(x, 6), round(y, 6))


def hex_for(board: Board, spot: Point) -> Hex | None:
    """The floor hex for something at a spot: the nearest in the same room, if one is near."""
    floor = (h for h in within(hex_at(spot), 1) if board.terrain(h) is not Terrain.WALL)
    near = sorted(floor, key=lambda h: dist(centre(h), spot))
    barriers = board.walls, board.opaque_doors
    clear = (h for h in near if not any(b.block(Segment(spot, standpoint(h))) for b in barriers))
    return next(clear, near[0] if near else None)
