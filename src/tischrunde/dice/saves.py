"""Saves: throw a pool of dice and count the high ones, which are sixes unless stated."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import comb
from random import Random

from tischrunde.dice.distribution import Distribution
from tischrunde.dice.sums import Dice, Throw
from tischrunde.i18n import Language, Localizable, _

SIX = 6


@dataclass(frozen=True)
class Pool:
    """Dice whose throw shows how many reached `least`. They are rolled and read like `Dice`."""

    count: int
    die: int = SIX
    least: int = SIX

    def __post_init__(self) -> None:
        Dice.of(self.count, self.die)  # Refuses a pool past the limit.

    @property
    def dice(self) -> Dice:
        return Dice.of(self.count, self.die)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.dice.sides

    @property
    def outcomes(self) -> range:
        return range(self.count + 1)

    def shown_distribution(self) -> Distribution:
        count, low = self.count, self.least - 1
        high = self.die - low
        return Distribution(
            {n: comb(count, n) * high**n * low ** (count - n) for n in self.outcomes}
        )

    def roll(self, rng: Random) -> Throw:
        return self._count_high(self.dice.roll(rng))

    def read(self, faces: Iterable[int]) -> Throw:
        return self._count_high(self.dice.read(faces))

    def total(self, throw: Throw) -> int:
        return throw.shown

    def localize(self, language: Language) -> str:
        return self.dice.localize(language)

    def __str__(self) -> str:
        return str(self.dice)

    @property
    def counts(self) -> Localizable:
        """What is counted, for the middle of a sentence."""
        return _("sixes") if self._counts_sixes else _("dice of {least} or more", least=self.least)

    @property
    def heading(self) -> Localizable:
        return _("Sixes") if self._counts_sixes else _("Dice of {least} or more", least=self.least)

    @property
    def _counts_sixes(self) -> bool:
        return self.die == self.least == SIX

    def _count_high(self, throw: Throw) -> Throw:
        return Throw(sum(face >= self.least for face in throw.faces), throw.faces, throw.real)


class SaveGrade(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"

    @property
    def succeeds(self) -> bool:
        return self is SaveGrade.FULL

    def localize(self, language: Language) -> str:
        return language(_LABELS[self])


_LABELS = {
    SaveGrade.NONE: _("no save"),
    SaveGrade.PARTIAL: _("partial save"),
    SaveGrade.FULL: _("full save"),
}


@dataclass(frozen=True)
class Save:
    """A saving throw. `partial` and `full` are the sixes that each grade needs."""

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

    def localize(self, language: Language) -> str:
        return language(_("{dice} save", dice=self.pool))

    def __str__(self) -> str:
        return f"{self.pool} save"
