"""A scene: its map, picture and fog, its objects, and the things on the ground."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from tischrunde.board import Board, Door, Fog, ObjectId, Picture
from tischrunde.board.doors import MapObject
from tischrunde.engine.copying import evolve
from tischrunde.engine.figure import FigureId, SceneId
from tischrunde.engine.objects import AnyObject, Fixture
from tischrunde.engine.thing import Pile
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal

X = TypeVar("X", bound=MapObject)


class Look(StrEnum):
    """How a map without a picture is drawn. No rule asks."""

    COUNTRY = "country"
    CAVE = "cave"
    MASONRY = "masonry"


@dataclass(frozen=True)
class Lying:
    """A ware on the ground."""

    item: str
    at: Hex
    owner: FigureId | None = None


@dataclass(frozen=True)
class Position:
    at: Hex
    facing: int


@dataclass(frozen=True, kw_only=True)
class Seen:
    """What the party sees of a scene, and remembers. A player's view has only the first two."""

    now: Fog
    """Clear where it sees now."""
    glimmer: Fog | None = None
    """Clear where it sees light whose source is out of its sight."""
    objects: Mapping[ObjectId, AnyObject] = field(default_factory=dict)
    """As they were last seen, like the `ground`."""
    ground: tuple[Lying, ...] = ()
    exposed: Mapping[FigureId, Hex] = field(default_factory=dict)
    """Where creatures have given themselves away, as by a shot out of the dark."""

    @property
    def glimmering(self) -> frozenset[Hex]:
        return self.glimmer.clear if self.glimmer else frozenset()

    def fitted(self, board: Board) -> Seen:
        """A copy for a board of another size."""
        return evolve(self, now=self.now.fitted(board), glimmer=None)


@dataclass(frozen=True, kw_only=True)
class Scene:
    id: SceneId
    name: Name
    text: Name | None = None
    board: Board | None = None
    ground: tuple[Lying, ...] = ()
    ambience: str | None = None
    """A row of the rule set's ambiences, if it has any."""
    picture: Picture | None = None
    """Shown under the map, or in its place."""
    battlefield: bool = False
    """Whether its map is a plain one for a fight, which the picture does not lie under."""
    entrance: Hex | None = None
    """Where the party arrives."""
    last_positions: Mapping[FigureId, Position] = field(default_factory=dict)
    """Where the party stood when another scene was shown in place of this one."""
    fog: Fog | None = None
    sight: int = 1
    """Within how many hexes the party lifts the fog."""
    seen: Seen | None = None
    """It is there once the party has looked around a scene that `lifts_by_sight`."""
    shop_open: bool = True
    """Whether those who are here can buy and sell in the general shop."""
    treasure: Pile = field(default_factory=Pile)
    """What the game master has prepared for the party to find. No player's view has it."""
    laid_out: Pile = field(default_factory=Pile)
    """What lies open for those who are here to take."""
    treasure_found: Pile | None = None
    """What has been laid out of the treasure in play, once anything has been laid out there."""
    look: Look = Look.COUNTRY
    flat_topped: bool = False
    """Whether the map is drawn turned, so that its hexes have flat tops. No rule asks."""
    dark: bool = False
    fixtures: Mapping[ObjectId, Fixture] = field(default_factory=dict)
    unplayed: Mapping[ObjectId, AnyObject] = field(default_factory=dict)
    """The objects that play has changed, as they were prepared. No player's view has them."""

    @property
    def map(self) -> Board:
        if self.board is None:
            raise no_map()
        return self.board

    @property
    def lifts_by_sight(self) -> bool:
        """Whether the party sees only what is before its eyes, and remembers the rest."""
        return self.fog is not None and self.sight > 1

    @property
    def out_of_sight(self) -> Fog | None:
        """Covers what the party does not see now. Fog by hand hides only where it lies."""
        return self.seen.now if self.seen else self.fog

    @property
    def backdrop(self) -> Picture | None:
        """The picture under the map."""
        return None if self.battlefield else self.picture

    @property
    def objects(self) -> Mapping[ObjectId, AnyObject]:
        """Its doors and its fixtures."""
        doors = self.board.doors if self.board else ()
        return {**{door.id: door for door in doors}, **self.fixtures}

    def fixtures_of(self, kind: type[X]) -> list[X]:
        return [fixture for fixture in self.fixtures.values() if isinstance(fixture, kind)]

    def with_object(self, new: AnyObject) -> Scene:
        """A copy with an object added, or put in the place of the one with its id."""
        if not isinstance(new, Door):
            return evolve(self, fixtures={**self.fixtures, new.id: new})
        doors = {door.id: door for door in self.map.doors} | {new.id: new}
        return evolve(self, board=replace(self.map, doors=tuple(doors.values())))

    def with_played(self, changed: AnyObject) -> Scene:
        """`with_object` for a change in play, which a fresh copy of the scene will not have."""
        unplayed = {changed.id: self.objects[changed.id], **self.unplayed}
        return evolve(self.with_object(changed), unplayed=unplayed)

    def check_on_map(self, *hexes: Hex) -> None:
        board = self.map
        if not all(h in board for h in hexes):
            raise Refusal("off-board", "That is beyond the edge of the map.")

    def shows(self, h: Hex) -> bool:
        fog = self.out_of_sight
        return fog is None or not fog.covers(h)

    def without_map(self) -> Scene:
        """A copy without its map and all that lies on it."""
        bare = evolve(self, board=None, battlefield=False, entrance=None, last_positions={})
        return evolve(bare, fog=None, seen=None, dark=False, ground=(), fixtures={}, unplayed={})

    def unexplored(self) -> Scene:
        """A copy of which the party has seen nothing."""
        return evolve(self, fog=self.fog and Fog.over(self.map), seen=None)


def is_for_exploring(scene: Scene | None) -> bool:
    """Whether a map is more than open ground. On a player's view it gives no secret away."""
    if scene is None or scene.board is None:
        return False
    return scene.dark or scene.look is not Look.COUNTRY or bool(scene.board.walls or scene.objects)


def no_map() -> Refusal:
    return Refusal("no-map", "This scene has no map.")
