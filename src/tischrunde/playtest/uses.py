"""One use of a weapon, spell or manoeuvre, beside what the odds promised for it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from tischrunde.engine import Figure, FigureId
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.base import BESTIARY

Table: TypeAlias = Literal["weapons", "spells", "manoeuvres"]


@dataclass(frozen=True)
class Subject:
    """What is used: a row, or an attack that has none, such as a bite."""

    table: Table
    key: str
    name: Localizable

    @classmethod
    def row(cls, tables: BaseTables, table: Table, key: str) -> Subject:
        return cls(table, key, tables.by_table()[table].get(key, key))

    @classmethod
    def unarmed(cls, tables: BaseTables, figure: Figure, natural_attack: Name | None) -> Subject:
        """Bare hands, or a figure's own attack. Those of one kind of creature count together."""
        if natural_attack is None:
            return cls("weapons", "bare hands", _("bare hands"))
        owner = tables.by_table().get(BESTIARY, {}).get(figure.breed or "", figure).name
        key = f"{figure.breed or figure.name.en}: {natural_attack.en}"
        return cls("weapons", key, Joined((owner, natural_attack), ": "))


@dataclass(frozen=True)
class Outcome:
    """A number that the dice decided, with its mean and variance before they fell."""

    actual: int
    expected: Fraction
    variance: Fraction

    @classmethod
    def of(cls, actual: int, chances: Mapping[int, Fraction]) -> Outcome:
        mean = sum((value * chance for value, chance in chances.items()), Fraction(0))
        squares = (chance * (value - mean) ** 2 for value, chance in chances.items())
        return cls(actual, mean, sum(squares, Fraction(0)))

    @classmethod
    def of_try(cls, succeeded: bool, chance: Fraction) -> Outcome:
        return cls(int(succeeded), chance, chance * (1 - chance))


@dataclass(frozen=True)
class Use:
    subject: Subject
    figure: FigureId
    hits: tuple[Outcome, ...] = ()
    """Each try at a hit or a success. A spell that several figures save against has several."""
    damage: tuple[Outcome, ...] = ()
    healed: int = 0
    set_aside: Literal["dictated", "astray", "unfinished", "older"] | None = None
    """Why its outcomes, or some of them, are left out of the comparison."""


SET_ASIDE = {
    "dictated": _("a roll was dictated"),
    "astray": _("hit a friend or was lost"),
    "unfinished": _("the damage was never rolled"),
    "older": _("played by an older version"),
}
