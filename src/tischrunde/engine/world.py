"""The state of a game: immutable, and only ever changed by applying events."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeAlias

from typing_extensions import TypeVar

from tischrunde.board import Board, Fog, Picture, masked
from tischrunde.dice import Check, Dice, Save, parse
from tischrunde.engine.bounds import check_known, check_name, check_range
from tischrunde.engine.copying import cached, evolve
from tischrunde.hexes import Hex
from tischrunde.rulebook import BaseTables
from tischrunde.wording import Language, Name, Refusal, Wordable

FigureId: TypeAlias = str
SceneId: TypeAlias = str
SideId: TypeAlias = str

PARTY: SideId = "party"
FOES: SideId = "foes"


class Order(StrEnum):
    """A standing order for a reaction."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True)
class Condition:
    """Something named that is on a figure, from a spell or from the game master."""

    name: Name
    modifier: int = 0
    applies_to: str = ""
    """The rule set's name for the rolls that it modifies. Empty means all."""
    turns: int | None = None
    """How many more turns begin under it. `None` lasts until it is taken off."""
    active: bool = True


@dataclass(frozen=True, kw_only=True)
class Figure:
    """What the map, the log and the shop know of a figure. Each rule set adds its own values."""

    reactions: ClassVar[Mapping[str, Wordable]] = {}
    """What it can be given standing orders for."""
    modifiable: ClassVar[Mapping[str, Wordable]] = {}
    """What a condition's modifier can apply to."""
    switchable: ClassVar[Mapping[str, Wordable]] = {}
    """The rules' own modifiers that the game master can switch off for it."""

    id: FigureId = ""
    name: Name
    side: SideId = PARTY
    creature: bool = False
    breed: str | None = None
    """The row of the bestiary that a creature was made from."""
    health: int
    max_health: int
    money: Decimal = Decimal(0)
    items: Mapping[str, int] = field(default_factory=dict)
    """How many of each ware the figure has, whether worn, held or packed."""
    orders: Mapping[str, Order] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()
    switched_off: tuple[str, ...] = ()
    lights: Mapping[str, int] = field(default_factory=dict)
    """The minutes left in each torch or lamp that has been begun."""
    lit: str | None = None
    story: Mapping[str, str] = field(default_factory=dict)
    """The player's own words, by heading: biography, motives and so on."""
    portrait: str | None = None
    """The id of the picture on its token."""
    approved: bool = True
    """False for a new character until the game master has looked at it."""
    master: FigureId | None = None
    """For a companion, whose it is. Whoever plays the master plays the companion."""
    scene: SceneId | None = None
    at: Hex | None = None
    facing: int = 0
    trail: tuple[Hex, ...] = ()
    """The hexes of its last move, from where it stood."""
    surrendered: bool = False
    hidden: bool = False
    secret: bool = False
    """Players see the figure but not its values."""
    veiled: bool = False
    """True only in a player's view of a secret figure: its values there are unknown, not real."""

    @property
    def up(self) -> bool:
        """Still in the fight."""
        return self.health > 0 and not self.surrendered

    @property
    def hex(self) -> Hex:
        if self.at is None:
            raise Refusal("off-map", "{name} is not on the map.", name=self)
        return self.at

    def word(self, language: Language) -> str:
        return language(self.name)

    def order(self, reaction: str) -> Order:
        """Unless told otherwise, characters are asked and creatures never react."""
        return self.orders.get(reaction, Order.NEVER if self.creature else Order.ASK)

    def check(self, tables: Any) -> None:
        """Refuse values from outside that no rule could work with. Rule sets add their own."""
        check_name(self.name.de, self.name.en)
        check_range(1, 999, self.max_health)
        check_range(0, 10**9, self.money, *self.items.values())
        check_known(tables.wares, *self.items)

    def fitted(self, tables: Any) -> Self:
        """With what it holds brought in line with tables that have just changed."""
        return self

    def holding(self, item: str, count: int) -> Self:
        """With `count` more of an item, or fewer. Rule sets also unequip what is gone."""
        items = {**self.items, item: self.items.get(item, 0) + count}
        return evolve(self, items={key: n for key, n in items.items() if n > 0})

    def veil(self) -> Self:
        """Only what anyone can see by looking, with the wounds in quarters."""
        quarters = max(0, -(-4 * self.health // self.max_health))
        return type(self)(
            id=self.id,
            name=self.name,
            side=self.side,
            creature=self.creature,
            portrait=self.portrait,
            health=quarters,
            max_health=4,
            scene=self.scene,
            at=self.at,
            facing=self.facing,
            trail=self.trail,
            surrendered=self.surrendered,
            secret=True,
            veiled=True,
        )


@dataclass(frozen=True)
class Lying:
    """A ware on the ground."""

    item: str
    at: Hex
    owner: FigureId | None = None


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
    """Under the map, or in its place."""
    entrance: Hex | None = None
    """Where the party arrives."""
    fog: Fog | None = None
    sight: int = 1
    """Within how many hexes the party lifts the fog."""

    @property
    def map(self) -> Board:
        if self.board is None:
            raise _no_map()
        return self.board

    def check_on_map(self, *hexes: Hex) -> None:
        board = self.map
        if not all(h in board for h in hexes):
            raise Refusal("off-board", "That is beyond the edge of the map.")

    def explored(self) -> Scene:
        """Without what lies under the fog."""
        fog = self.fog
        return evolve(
            self,
            board=masked(self.map, fog) if fog else self.board,
            ground=tuple(thing for thing in self.ground if not (fog and fog.covers(thing.at))),
            entrance=None,
        )


def _no_map() -> Refusal:
    return Refusal("no-map", "This scene has no map.")


@dataclass(frozen=True)
class Viewer:
    """Who is looking: the game master, or someone who plays these figures."""

    game_master: bool = False
    figures: frozenset[FigureId] = frozenset()

    def plays(self, figure: FigureId) -> bool:
        return self.game_master or figure in self.figures


GAME_MASTER = Viewer(game_master=True)
ONLOOKER = Viewer()


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight in progress. Turn order and phases are the rule set's."""

    turn: int = 1

    @property
    def moment(self) -> str:
        """Changes whenever a move chosen earlier would come too late."""
        return str(self.turn)

    def among(self, figures: Container[FigureId]) -> Self:
        """The fight as someone sees it who sees only these figures."""
        return type(self)(turn=self.turn)


F = TypeVar("F", bound=Figure, covariant=True, default=Figure)


@dataclass(frozen=True, kw_only=True)
class World(Generic[F]):
    """Each rule set narrows `tables`, `fight` and the kind of figure in a subclass."""

    tables: BaseTables
    sides: Mapping[SideId, Name] = field(default_factory=dict)
    figures: Mapping[FigureId, F] = field(default_factory=dict)
    departed: Mapping[FigureId, F] = field(default_factory=dict)
    """Removed figures, whom the log still names."""
    scenes: Mapping[SceneId, Scene] = field(default_factory=dict)
    shown: SceneId | None = None
    fight: Fight | None = None
    clock: int = 8 * 60
    """Minutes since midnight of the campaign's first day."""
    dictated: Mapping[FigureId, int] = field(default_factory=dict)
    """What the game master has said that a figure's next roll shows. No player's view has it."""

    @property
    def scene(self) -> Scene | None:
        return None if self.shown is None else self.scenes[self.shown]

    @property
    def board(self) -> Board:
        scene = self.scene
        if scene is None or scene.board is None:
            raise _no_map()
        return scene.board

    @property
    def moment(self) -> str:
        return self.fight.moment if self.fight else ""

    @cached
    def on_map(self) -> tuple[F, ...]:
        shown = self.shown
        return tuple([f for f in self.figures.values() if f.at is not None and f.scene == shown])

    @cached
    def sides_standing(self) -> list[SideId]:
        present = {figure.side for figure in self.standing.values()}
        return [side for side in self.sides if side in present]

    @cached
    def crowded(self) -> FigureId | None:
        """Someone who got up in a hex where another stands."""
        if len(self.on_map) == len(self.standing):
            return None
        up = [figure for figure in self.on_map if figure.up]
        if len(up) == len(self.standing):
            return None
        return next(figure.id for figure in up if self.standing[figure.hex] is not figure)

    @cached
    def standing(self) -> Mapping[Hex, F]:
        """The figures on the map who are not out of the fight, by their hex."""
        return {f.at: f for f in self.on_map if f.at is not None and f.up}

    def figure(self, figure_id: FigureId) -> F:
        try:
            return self.figures[figure_id]
        except KeyError:
            raise Refusal("no-such-figure", "That figure is not at the table.") from None

    def prepared(self, scene: SceneId) -> Scene:
        try:
            return self.scenes[scene]
        except KeyError:
            raise Refusal("no-such-scene", "There is no such scene.") from None

    def side_name(self, side: SideId) -> Name:
        try:
            return self.sides[side]
        except KeyError:
            raise Refusal("no-such-side", "There is no such side.") from None

    def but(self, **changes: object) -> Self:
        """A changed copy. What is cached stays only if no more than the fight changes."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values := self.__dict__ | changes)
        if len(changes) != 1 or "fight" not in changes:
            for name in ("on_map", "standing", "sides_standing", "crowded", "has_no_secrets"):
                values.pop(name, None)
        return copy

    def with_figure(self, figure: Figure) -> Self:
        return self.but(figures={**self.figures, figure.id: figure})

    def with_scene(self, scene: Scene) -> Self:
        return self.but(scenes={**self.scenes, scene.id: scene})

    def read_dice(self, text: str, figure: FigureId | None) -> Dice | Check | Save:
        """An expression typed at the table. Rule sets let it name the figure's values."""
        return parse(text)

    def fogged(self, figure: Figure) -> bool:
        """Whether fog keeps it from the players. They always know where the party is."""
        scene = self.scenes.get(figure.scene or "")
        fog = scene.fog if scene else None
        return bool(fog and figure.at and figure.side != PARTY and fog.covers(figure.at))

    def concealed(self, figure: Figure) -> bool:
        return figure.hidden or self.fogged(figure)

    def notices(self, figure: Figure, other: Figure) -> bool:
        """Whether a figure reckons with another. Fog blinds only the party."""
        return not (other.hidden or (figure.side == PARTY and self.fogged(other)))

    @cached
    def has_no_secrets(self) -> bool:
        """Whether every seat sees all figures and all of the map."""
        foggy = self.scene is not None and self.scene.fog is not None
        return not foggy and not [f for f in self.figures.values() if f.hidden or f.secret]

    def sees(self, viewer: Viewer, figure: Figure) -> bool:
        if viewer.plays(figure.id):
            return True
        here = figure.scene == self.shown or figure.side == PARTY
        return here and not self.concealed(figure)

    def audience_of(self, *ids: FigureId) -> tuple[FigureId, ...] | None:
        """Whose players see all of these figures. `None` is everyone."""
        named = {i: self.figures.get(i) or self.departed[i] for i in ids}
        unseen = tuple(i for i, figure in named.items() if not self.sees(ONLOOKER, figure))
        return (unseen if len(unseen) == 1 else ()) if unseen else None

    def seen_by(self, viewer: Viewer) -> Self:
        """A world built from only what the viewer may know, so that the same rules run on it."""
        if viewer.game_master:
            return self
        figures = {
            f.id: f if viewer.plays(f.id) else self._from_outside(f)
            for f in self.figures.values()
            if self.sees(viewer, f)
        }
        return type(self)(
            tables=_without_bestiary(self.tables),
            sides=self.sides,
            figures=figures,
            scenes={self.scene.id: self.scene.explored()} if self.scene else {},
            shown=self.shown,
            clock=self.clock,
            fight=self.fight.among(figures) if self.fight else None,
        )

    def _from_outside(self, figure: Figure) -> Any:
        """A figure as someone sees it who does not play it."""
        fog = self.scene.fog if self.scene else None
        if fog and any(map(fog.covers, figure.trail)):
            figure = evolve(figure, trail=())
        if figure.secret:
            return figure.veil()
        return evolve(figure, story={}) if figure.story else figure


# Tables cannot be hashed, and every view of a campaign needs the same copy.
_STRIPPED: deque[tuple[BaseTables, BaseTables]] = deque(maxlen=16)


def _without_bestiary(tables: BaseTables) -> BaseTables:
    for whole, stripped in tuple(_STRIPPED):
        if whole is tables:
            return stripped
    if not getattr(tables, "creatures", None):
        return tables
    origins = {k: v for k, v in tables.origins.items() if k.partition(".")[0] != "creatures"}
    stripped = tables.model_copy(update={"creatures": {}, "origins": origins})
    _STRIPPED.appendleft((tables, stripped))
    return stripped


W = TypeVar("W", bound=World, default=World)
