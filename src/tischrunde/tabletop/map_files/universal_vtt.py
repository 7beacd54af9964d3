"""Universal VTT, as Dungeondraft, DungeonFog and others write it: a picture with walls on it."""

import re
from binascii import a2b_base64
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Annotated

import shapely
from pydantic import Field

from tischrunde.board.doors import Door
from tischrunde.board.ground import Board
from tischrunde.board.limits import check_walls
from tischrunde.board.walls import MAX_WALLS, Walls
from tischrunde.engine.objects import Lamp
from tischrunde.hexes import Point, Segment
from tischrunde.i18n import Refusal
from tischrunde.rulebook.tables.light import MAX_LIGHT_RADIUS
from tischrunde.tabletop.map_files.door_fitting import with_fitting_doors
from tischrunde.tabletop.map_files.dungeon import Dungeon, Frame, MapFile, exact, hex_for
from tischrunde.tabletop.map_files.entrance import likely_entrance
from tischrunde.tabletop.map_files.fields import FURTHEST, Extent, Listed, Spot
from tischrunde.tabletop.objects.validation import check_object_count

DUSK = 0.7
"""The share of white below which a map's ambient light counts as darkness."""
_UNCROPPED = Spot(0, 0)


@dataclass(frozen=True)
class _Size:
    x: Extent
    y: Extent


@dataclass(frozen=True)
class _Resolution:
    map_size: _Size
    map_origin: Spot = _UNCROPPED


@dataclass(frozen=True)
class _Portal:
    bounds: tuple[Spot, Spot]
    closed: bool = True


@dataclass(frozen=True)
class _Light:
    position: Spot
    range: Annotated[float, Field(ge=0, le=FURTHEST)]


@dataclass(frozen=True)
class _Environment:
    ambient_light: str | None = None
    """AARRGGBB."""

    @property
    def is_daylight(self) -> bool:
        colour = re.search("[0-9a-fA-F]{6}$", (self.ambient_light or "")[-8:])
        return colour is not None and max(bytes.fromhex(colour[0])) >= DUSK * 255


class _Crop:
    """The part that the picture shows. A file holds the walls of the whole map it was cut from."""

    def __init__(self, resolution: _Resolution) -> None:
        self.frame = Frame(0, 0, resolution.map_size.x, resolution.map_size.y)
        self._origin = resolution.map_origin
        self._start = self.frame.point(0, 0)
        self._end = self.frame.point(self.frame.width, self.frame.height)

    def point(self, spot: Spot) -> Point:
        return self.frame.point(spot.x - self._origin.x, spot.y - self._origin.y)

    def holds(self, spot: Spot) -> bool:
        x, y = self.point(spot)
        return self._start.x <= x <= self._end.x and self._start.y <= y <= self._end.y

    def cut(self, a: Spot, b: Spot) -> Segment | None:
        """What lies on the picture of a straight line."""
        ends = [self.point(a), self.point(b)]
        if not (self.holds(a) and self.holds(b)):
            inside = shapely.clip_by_rect(shapely.LineString(ends), *self._start, *self._end)
            ends = shapely.get_coordinates(inside).tolist()
        corners = [exact(x, y) for x, y in ends]
        return Segment(*corners) if len(set(corners)) == 2 else None


@dataclass(frozen=True)
class UniversalVtt:
    resolution: _Resolution
    line_of_sight: Listed[Listed[Spot]] = ()
    objects_line_of_sight: Listed[Listed[Spot]] = ()
    portals: Listed[_Portal] = ()
    lights: Listed[_Light] = ()
    environment: _Environment | None = None
    image: str | None = None

    def read(self) -> MapFile:
        crop = _Crop(self.resolution)
        board = self._board(crop)
        lights = self._lights(crop, board)
        dungeon = Dungeon(board, likely_entrance(board, lights), lights)
        daylight = self.environment is not None and self.environment.is_daylight
        dark = bool(lights) and not daylight
        return MapFile(dungeon, crop.frame, picture=self._picture(), dark=dark)

    def _board(self, crop: _Crop) -> Board:
        lines = (*self.line_of_sight, *self.objects_line_of_sight)
        legs = (crop.cut(*leg) for line in lines for leg in pairwise(line))
        walls = tuple(islice(_distinct(legs), MAX_WALLS + 1))  # One more is enough to refuse.
        doors = [
            Door(span=span, open=not portal.closed)
            for portal in self.portals
            if (span := crop.cut(*portal.bounds))
        ]
        check_object_count(len(doors))
        rows = Board.blank(crop.frame.columns, crop.frame.rows).rows
        check_walls(board := Board(rows, Walls(walls), tuple(doors)))
        return with_fitting_doors(board)

    def _lights(self, crop: _Crop, board: Board) -> tuple[Lamp, ...]:
        shining = [light for light in self.lights if light.range and crop.holds(light.position)]
        check_object_count(len(board.doors) + len(shining))
        return tuple(
            Lamp(at=at, radius=min(light.range, MAX_LIGHT_RADIUS))
            for light in shining
            if (at := hex_for(board, crop.point(light.position)))
        )

    def _picture(self) -> bytes:
        try:
            # Some tools write a data URL.
            return a2b_base64((self.image or "").rpartition(",")[2])
        except ValueError:
            raise damaged_picture() from None


def _distinct(legs: Iterable[Segment | None]) -> Iterator[Segment]:
    seen = set[Segment]()
    for leg in legs:
        if leg and leg not in seen:
            seen.add(leg)
            yield leg


def damaged_picture() -> Refusal:
    return Refusal("map-damaged", "The picture in the map file is damaged. Export the map again.")
