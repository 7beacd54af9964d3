"""The part of a figure that is the same under any rules."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, Self, TypeAlias

from typing_extensions import TypeVar

from tischrunde.engine.copying import evolve
from tischrunde.engine.thing import Thing, check_things
from tischrunde.engine.validation import (
    MAX_NAME_LENGTH,
    check_known,
    check_length,
    check_name,
    check_range,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, Localizable, Name, Refusal

FigureId: TypeAlias = str
SceneId: TypeAlias = str
SideId: TypeAlias = str

PARTY: SideId = "party"
FOES: SideId = "foes"


class Attitude(StrEnum):
    """How a side stands towards the party."""

    ALLIED = "allied"
    NEUTRAL = "neutral"
    HOSTILE = "hostile"


class Order(StrEnum):
    """A standing order for a reaction."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True)
class Condition:
    """A named effect on a figure, from a spell or from the game master."""

    name: Name
    modifier: int = 0
    applies_to: str = ""
    """The rule set's name for the rolls that it modifies. Empty means all."""
    turns: int | None = None
    """How many more turns begin under it. `None` lasts until it is taken off."""
    active: bool = True
    minutes: int | None = None
    """How much game time it has left, if that is what ends it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure:
    """What the map, the log and the shop know of a figure. Each rule set adds its own values."""

    reactions: ClassVar[Mapping[str, Localizable]] = {}
    """The reactions that it can be given standing orders for, with their labels."""
    modifiable: ClassVar[Mapping[str, Localizable]] = {}
    """The kinds of roll that a condition's modifier can apply to, with their labels."""
    switchable: ClassVar[Mapping[str, Localizable]] = {}
    """The rules' own modifiers that the game master can switch off for it."""
    keeps_companions: ClassVar[bool] = False

    id: FigureId = ""
    name: Name
    role: Name | None = None
    """A few words under a person's name that everyone may read, such as "innkeeper"."""
    side: SideId = PARTY
    creature: bool = False
    breed: str | None = None
    """The row of the bestiary that a creature was made from."""
    health: int
    max_health: int
    money: Decimal = Decimal(0)
    items: Mapping[str, int] = field(default_factory=dict)
    """How many of each ware the figure has, whether worn, held or packed."""
    things: tuple[Thing, ...] = ()
    """Read them by `all_things`, and change them by `with_things`."""
    orders: Mapping[str, Order] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()
    traits: tuple[str, ...] = ()
    """Its own, such as a creature's. Its gear, its skills and its conditions bring more."""
    switched_off: tuple[str, ...] = ()
    lights: Mapping[str, int] = field(default_factory=dict)
    """The minutes left in each torch or lamp that has been begun."""
    lit: str | None = None
    minutes_rested: int = 0
    """The minutes of rest that count towards its next whole day of rest."""
    story: Mapping[str, str] = field(default_factory=dict)
    """The player's own words, by heading: biography, motives and so on."""
    portrait: str | None = None
    """The id of the picture on its token."""
    approved: bool = True
    """False for a new character until the game master has looked at it."""
    turned_down: str | None = None
    """The game master's reason for sending a new character back, until it is reworked."""
    master: FigureId | None = None
    """For a companion, whose it is. Whoever plays the master plays the companion."""
    scene: SceneId | None = None
    at: Hex | None = None
    facing: int = 0
    trail: tuple[Hex, ...] = ()
    """The hexes of its last move, from where it stood."""
    surrendered: bool = False
    hidden: bool = False
    unaware: bool = False
    """It has not noticed an enemy yet, and stays out of a fight until it does."""
    darkvision: bool = False
    """It sees in the dark as by day."""
    secret: bool = False
    """Players see the figure but not its values."""
    veiled: bool = False
    """True only in a player's view of a secret figure: its values there are unknown, not real."""

    def __eq__(self, other: object) -> bool:
        """As a dataclass compares, but it stops at another id. Subclasses say `eq=False`."""
        same = isinstance(other, Figure) and self.id == other.id and type(self) is type(other)
        return same and vars(self) == vars(other)

    @property
    def up(self) -> bool:
        """Whether it is still in the fight."""
        return self.health > 0 and not self.surrendered

    @property
    def hex(self) -> Hex:
        if self.at is None:
            raise self.off_map()
        return self.at

    def off_map(self) -> Refusal:
        """The refusal of anything for which it would have to stand on the map."""
        return Refusal("off-map", "{name} is not on the map.", name=self)

    @property
    def all_things(self) -> tuple[Thing, ...]:
        """Its `things`, and those that a rule set stores in a field of its own."""
        return self.things

    @property
    def appearance(self) -> tuple[object, ...]:
        """The values that the log uses to write a line about the figure."""
        return self.name, self.secret

    @property
    def copied_paths(self) -> tuple[str, ...]:
        """The prefixes of the table paths whose values the figure holds a copy of."""
        return (f"creatures.{self.breed}.",) if self.breed else ()

    @property
    def in_use(self) -> tuple[str, ...]:
        """The wares that it wields or wears."""
        return ()

    @property
    def spell_keys(self) -> tuple[str, ...]:
        """The rows of the table "spells" that it has been taught or carries."""
        return ()

    @property
    def weapon_in_hand(self) -> str | None:
        return None

    @property
    def known_material(self) -> str | None:
        """What its body is made of, as far as this view knows."""
        return None

    def bears_shield(self, tables: Any) -> bool:
        return False

    def has_skill(self, skill: str) -> bool:
        return False

    def rows_with_traits(self, tables: Any) -> Sequence[Any]:
        """The rows whose traits it has, apart from its weapon, its goods and its conditions."""
        return ()

    def localize(self, language: Language) -> str:
        return language(self.name)

    def order(self, reaction: str) -> Order:
        """Its standing order. By default, characters are asked and creatures never react."""
        return self.orders.get(reaction, Order.NEVER if self.creature else Order.ASK)

    def check(self, tables: Any) -> None:
        """Refuse values from outside that no rule could work with. Rule sets add their own."""
        check_name(self.name.de, self.name.en)
        for words in (self.role.de, self.role.en) if self.role else ():
            check_length(MAX_NAME_LENGTH, words)
        check_range(1, 999, self.max_health)
        check_range(0, 24 * 60, self.minutes_rested)
        check_range(0, 10**9, self.money, *self.items.values())
        check_known(tables.wares, *self.items)
        check_known(getattr(tables, "traits", ()), *self.traits)
        check_things(self.things)

    def require_up(self) -> None:
        if not self.up:
            raise Refusal("out", "{name} is out of the fight.", name=self)

    def carries(self, tables: Any) -> bool:
        """Whether it is fit to be ridden."""
        return False

    def thrown(self) -> Self:
        """A copy as it is after its mount has gone down under it."""
        return self

    def keep_status(self, before: Any, after: Any) -> Self:
        """A copy that keeps its fate, such as being dead, where new tables would change that."""
        return self

    def refit(self, tables: Any) -> Self:
        """A copy whose gear and state fit tables that have just changed."""
        return self

    def reset(self) -> Self:
        """A copy that is unhurt, ready and in plain view, as the lab starts a fight with it."""
        return evolve(self, health=self.max_health, conditions=(), surrendered=False, hidden=False)

    def without_review(self) -> Self:
        """A copy without the fields that it has only while it waits for approval."""
        return evolve(self, turned_down=None)

    def with_items(self, item: str, count: int) -> Self:
        """A copy with `count` more of an item. A negative count takes some away."""
        items = {**self.items, item: self.items.get(item, 0) + count}
        return evolve(self, items={key: n for key, n in items.items() if n > 0})

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        """A copy without these spells, and with each of these wares' stand-in, if it has one."""
        items = {wares.get(key, key): count for key, count in self.items.items()}
        return evolve(
            self,
            items={key: count for key, count in items.items() if key},
            lights={key: left for key, left in self.lights.items() if key not in wares},
            lit=None if self.lit in wares else self.lit,
        )

    def with_traits_among(self, known: Container[str]) -> Self:
        """A copy without its other traits."""
        traits = tuple(key for key in self.traits if key in known)
        return self if traits == self.traits else evolve(self, traits=traits)

    def with_things(self, things: tuple[Thing, ...]) -> Self:
        """A copy that has these as `all_things`."""
        return evolve(self, things=things)

    def masked(self) -> Self:
        """A copy with only what anyone can see by looking, and with its health in quarters."""
        quarters = max(0, -(-4 * self.health // self.max_health))
        return type(self)(
            id=self.id,
            name=self.name,
            role=self.role,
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
            lit=self.lit,
            secret=True,
            veiled=True,
        )


F = TypeVar("F", bound=Figure, covariant=True, default=Figure)
