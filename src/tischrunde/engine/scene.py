"""A scene: its map, picture and fog, and the things on the ground."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tischrunde.board import Board, Fog, Picture, masked
from tischrunde.engine.copying import evolve
from tischrunde.engine.figure import FigureId, SceneId
from tischrunde.engine.thing import Pile
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal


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
    shop_open: bool = True
    """Whether those who are here can buy and sell in the general shop."""
    treasure: Pile = field(default_factory=Pile)
    """What the game master has prepared for the party to find. No player's view has it."""
    laid_out: Pile = field(default_factory=Pile)
    """What lies open for those who are here to take."""

    @property
    def map(self) -> Board:
        if self.board is None:
            raise no_map()
        return self.board

    @property
    def backdrop(self) -> Picture | None:
        """The picture under the map."""
        return None if self.battlefield else self.picture

    def check_on_map(self, *hexes: Hex) -> None:
        board = self.map
        if not all(h in board for h in hexes):
            raise Refusal("off-board", "That is beyond the edge of the map.")

    def explored(self) -> Scene:
        """The scene as players see it, without what lies under the fog."""
        fog = self.fog
        return evolve(
            self,
            board=masked(self.map, fog) if fog else self.board,
            ground=tuple(thing for thing in self.ground if not (fog and fog.covers(thing.at))),
            entrance=None,
            treasure=Pile(),
            last_positions={},
        )


def no_map() -> Refusal:
    return Refusal("no-map", "This scene has no map.")
