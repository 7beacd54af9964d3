"""The game master's random tables, and what was last rolled on each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tischrunde.engine.thing import Pile
from tischrunde.i18n import Language, Name


@dataclass(frozen=True)
class RandomRow:
    low: int
    high: int
    text: Name


@dataclass(frozen=True, kw_only=True)
class RandomResult:
    total: int
    text: Name
    """The row's text, with a number in place of each of its dice."""
    creatures: Mapping[str, int] = field(default_factory=dict)
    """By their keys in the bestiary. Like the loot, they leave it once they are in a scene."""
    loot: Pile = field(default_factory=Pile)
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
