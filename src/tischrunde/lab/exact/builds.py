"""Builds: starting melee characters with their gear, which a rule set lists for ranking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from tischrunde.engine import Figure
from tischrunde.i18n import Joined, Language, Localizable
from tischrunde.rulebook.tables.rows import Ware


@dataclass(frozen=True)
class Build:
    figure: Figure
    person: Localizable
    """The character without its gear: "Orc, ST 14, DX 11, IQ 7"."""
    values: Mapping[str, str | int]
    """The character's values under their keys for JSON and CSV."""
    gear: tuple[Ware, Ware | None, Ware | None]
    """Weapon, armour and shield."""

    @property
    def price(self) -> Decimal:
        return price_of(self.gear)

    def localize(self, language: Language) -> str:
        return language(Joined((self.person, Joined(self.gear)), " · "))


@dataclass(frozen=True)
class Grid:
    """A heat map. `values[row][column]` is a chance from 0 to 1, or a number of points."""

    title: Localizable
    rows: Sequence[Localizable]
    columns: Sequence[Localizable]
    values: Sequence[Sequence[float]]
    unit: Literal["chance", "points"] = "chance"


def price_of(gear: Sequence[Ware | None]) -> Decimal:
    return sum((ware.price or Decimal(0) for ware in gear if ware), Decimal(0))


def affordable_gear(
    tables: Any, weapons: Sequence[Any], budget: Decimal
) -> Iterator[tuple[Any, Any, Any]]:
    """Each affordable weapon, armour and shield. No shield goes with a two-handed weapon."""

    def on_sale(wares: Any) -> list[Any]:
        return [ware for ware in wares if ware.on_sale]

    for weapon in on_sale(weapons):
        for armour in (None, *on_sale(tables.armour.values())):
            for shield in (None, *on_sale(tables.shields.values() if weapon.hands == 1 else ())):
                if price_of((weapon, armour, shield)) <= budget:
                    yield weapon, armour, shield
