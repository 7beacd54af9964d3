"""The game master's random tables, and what was last rolled on each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from tischrunde.engine.thing import Thing
from tischrunde.i18n import Language, Name


@dataclass(frozen=True)
class RandomRow:
    low: int
    high: int
    text: Name


@dataclass(frozen=True, kw_only=True)
class Finds:
    """The creatures and the loot that a result names, the former by their rows' keys."""

    creatures: Mapping[str, int] = field(default_factory=dict)
    items: Mapping[str, int] = field(default_factory=dict)
    things: tuple[Thing, ...] = ()
    money: Decimal = Decimal(0)

    @property
    def has_loot(self) -> bool:
        return bool(self.items or self.things or self.money)


@dataclass(frozen=True, kw_only=True)
class RandomResult:
    total: int
    text: Name
    """The row's text, with a number in place of each of its dice."""
    finds: Finds = field(default_factory=Finds)
    """What has not been brought into a scene yet."""
    read_out: bool = False


@dataclass(frozen=True, kw_only=True)
class RandomTable:
    id: str
    name: Name
    text: Name
    """The table as it was typed."""
    dice: str
    rows: tuple[RandomRow, ...]
    loot: bool = False
    """Whether all that a result lists is loot, also what has no row in the rules."""
    result: RandomResult | None = None

    def localize(self, language: Language) -> str:
        return language(self.name)

    def row(self, total: int) -> RandomRow:
        return next(row for row in self.rows if row.low <= total <= row.high)
