"""Checks: roll at most a target number, with critical results at both ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from tischrunde.dice.sums import Dice
from tischrunde.i18n import Language, _, in_context
from tischrunde.i18n.language import MINUS


class Grade(StrEnum):
    TRIPLE = "triple"
    DOUBLE = "double"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"
    DISASTER = "disaster"

    @property
    def succeeds(self) -> bool:
        return self in _FACTORS

    @property
    def factor(self) -> int:
        """What the effect is multiplied by."""
        return _FACTORS.get(self, 0)

    def localize(self, language: Language) -> str:
        return language(_LABELS[self])


_FACTORS = {Grade.TRIPLE: 3, Grade.DOUBLE: 2, Grade.SUCCESS: 1}
_LABELS = {
    Grade.TRIPLE: in_context("grade", "triple!"),
    Grade.DOUBLE: in_context("grade", "double!"),
    Grade.SUCCESS: in_context("grade", "success"),
    Grade.FAILURE: in_context("grade", "failure"),
    Grade.FUMBLE: in_context("grade", "fumble"),
    Grade.DISASTER: in_context("grade", "disaster"),
}


@dataclass(frozen=True)
class Criticals:
    """Throws that decide a check whatever its target.

    The first three mean "at most this", the last three "at least this".
    """

    triple: int
    double: int
    success: int
    failure: int
    fumble: int
    disaster: int

    def grade(self, shown: int) -> Grade | None:
        if shown <= self.triple:
            return Grade.TRIPLE
        if shown <= self.double:
            return Grade.DOUBLE
        if shown <= self.success:
            return Grade.SUCCESS
        if shown >= self.disaster:
            return Grade.DISASTER
        if shown >= self.fumble:
            return Grade.FUMBLE
        return Grade.FAILURE if shown >= self.failure else None


THREE_DICE = Criticals(3, 4, 5, 16, 17, 18)
FOUR_DICE = Criticals(4, 5, 5, 20, 21, 23)


@dataclass(frozen=True)
class Check:
    dice: Dice
    target: int
    criticals: Criticals | None

    def grade(self, total: int) -> Grade:
        """Criticals go by what the dice show, so a bonus neither causes nor prevents one."""
        if self.criticals and (critical := self.criticals.grade(total - self.dice.bonus)):
            return critical
        return Grade.SUCCESS if total <= self.target else Grade.FAILURE

    def chances(self) -> dict[Grade, Fraction]:
        """All six grades, best first, the impossible ones with 0."""
        return dict(_odds(self)[0])

    @property
    def success(self) -> Fraction:
        """The chance of any grade that succeeds."""
        return _odds(self)[1]

    def localize(self, language: Language) -> str:
        target = str(self.target).replace("-", MINUS)  # No separators: it can be typed back in.
        return language(_("{dice} vs {target}", dice=self.dice, target=target))

    def __str__(self) -> str:
        return f"{self.dice} vs {self.target}"


@lru_cache(maxsize=1024)
def _odds(check: Check) -> tuple[Mapping[Grade, Fraction], Fraction]:
    totals = check.dice.distribution()
    ways = dict.fromkeys(Grade, 0)
    for total, weight in totals.weights.items():
        ways[check.grade(total)] += weight
    chances = {grade: Fraction(weight, totals.ways) for grade, weight in ways.items()}
    return chances, Fraction(sum(ways[grade] for grade in _FACTORS), totals.ways)
