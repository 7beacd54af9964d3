"""Saves: throw a pool of six-sided dice and count the sixes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import comb
from random import Random

from tischrunde.dice.distribution import Distribution
from tischrunde.dice.sums import Dice, Throw
from tischrunde.wording import Language, _

SIX = 6


@dataclass(frozen=True)
class Pool:
    """Thrown and read like `Dice`, but a throw shows its number of sixes."""

    count: int

    def __post_init__(self) -> None:
        Dice.of(self.count, SIX)  # Refuses a pool past the limit.

    @property
    def dice(self) -> Dice:
        return Dice.of(self.count, SIX)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.dice.sides

    @property
    def outcomes(self) -> range:
        return range(self.count + 1)

    def shown_distribution(self) -> Distribution:
        count = self.count
        return Distribution({n: comb(count, n) * (SIX - 1) ** (count - n) for n in self.outcomes})

    def roll(self, rng: Random) -> Throw:
        return _sixes_of(self.dice.roll(rng))

    def read(self, faces: Iterable[int]) -> Throw:
        return _sixes_of(self.dice.read(faces))

    def total(self, throw: Throw) -> int:
        return throw.shown

    def word(self, language: Language) -> str:
        return self.dice.word(language)

    def __str__(self) -> str:
        return str(self.dice)


def _sixes_of(throw: Throw) -> Throw:
    return Throw(throw.faces.count(SIX), throw.faces, throw.real)


class SaveGrade(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"

    def word(self, language: Language) -> str:
        return language(_WORDS[self])


_WORDS = {
    SaveGrade.NONE: _("no save"),
    SaveGrade.PARTIAL: _("partial save"),
    SaveGrade.FULL: _("full save"),
}


@dataclass(frozen=True)
class Save:
    """`partial` and `full` are the sixes that each grade needs."""

    pool: Pool
    partial: int = 1
    full: int = 2

    def grade(self, sixes: int) -> SaveGrade:
        if sixes >= self.full:
            return SaveGrade.FULL
        return SaveGrade.PARTIAL if sixes >= self.partial else SaveGrade.NONE

    def chances(self) -> dict[SaveGrade, Fraction]:
        sixes = self.pool.shown_distribution()
        ways = dict.fromkeys(SaveGrade, 0)
        for number, weight in sixes.weights.items():
            ways[self.grade(number)] += weight
        return {grade: Fraction(weight, sixes.ways) for grade, weight in ways.items()}

    def word(self, language: Language) -> str:
        return language(_("{dice} save", dice=self.pool))

    def __str__(self) -> str:
        return f"{self.pool} save"
