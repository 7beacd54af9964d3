"""Sums of uses and of fights, and whether they are enough to tell anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, sqrt
from statistics import fmean
from typing import Literal, TypeAlias

from tischrunde.lab.fights.intervals import Difference, Share, Z, paired_means
from tischrunde.playtest.evenings import Noted
from tischrunde.playtest.fights import PlayedFight
from tischrunde.playtest.uses import Outcome, Subject, Use

MIN_ROLLS = 20
MIN_FIGHTS = 5
Verdict: TypeAlias = Literal["too_few", "as_promised", "above", "below"]


@dataclass(frozen=True)
class Total:
    """A sum of outcomes beside the sum of their promises."""

    count: int
    actual: int
    expected: Fraction
    variance: Fraction
    rolled: int
    """How many of them could have come out otherwise."""

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Total:
        listed = list(outcomes)
        return cls(
            len(listed),
            sum(each.actual for each in listed),
            sum((each.expected for each in listed), Fraction(0)),
            sum((each.variance for each in listed), Fraction(0)),
            sum(bool(each.variance) for each in listed),
        )

    @property
    def luck(self) -> float:
        """How far luck alone takes the sum from its promise, 19 times in 20."""
        return Z * sqrt(self.variance) + 0.5  # Half a point, because the sum is a whole number.

    @property
    def verdict(self) -> Verdict:
        if self.rolled < MIN_ROLLS:
            return "too_few"
        if abs(self.actual - self.expected) <= self.luck:
            return "as_promised"
        return "above" if self.actual > self.expected else "below"

    @property
    def share(self) -> Share:
        """For tries: the share that succeeded, with its interval."""
        return Share(self.actual, self.count)


@dataclass(frozen=True)
class Tally:
    """All uses of one weapon, spell or manoeuvre."""

    subject: Subject
    uses: int
    by_bots: int
    hits: Total
    damage: Total
    healed: int
    set_aside: Counter[str]

    @classmethod
    def of(cls, noted: Sequence[Noted[Use]]) -> Tally:
        uses = [each.what for each in noted]
        return cls(
            uses[-1].subject,
            len(uses),
            sum(each.by_bot for each in noted),
            Total.of(outcome for use in uses for outcome in use.hits),
            Total.of(outcome for use in uses for outcome in use.damage),
            sum(use.healed for use in uses),
            Counter(use.set_aside for use in uses if use.set_aside),
        )


@dataclass(frozen=True)
class Lengths:
    """The lengths of the fights that a side won."""

    fights: int
    turns: Difference | None
    """The mean, as `change`, with its interval."""
    seconds: float | None
    """The mean time of those in which a person moved. Bots alone go at the pace they are set to."""

    @classmethod
    def of(cls, fights: Iterable[PlayedFight]) -> Lengths:
        won = [fight for fight in fights if fight.winner]
        turns = Counter(fight.turns for fight in won)
        times = [f.seconds for f in won if f.seconds is not None and f.played_by != "bots"]
        mean = paired_means(turns, max(turns)) if won else None
        return cls(len(won), mean, fmean(times) if times else None)

    @property
    def enough(self) -> bool:
        return self.fights >= MIN_FIGHTS


def change_in_turns(before: Lengths, after: Lengths) -> Difference | None:
    """How much longer fights have become, or `None` if either side has too few."""
    if not (before.enough and after.enough and before.turns and after.turns):
        return None
    change = after.turns.change - before.turns.change
    spread = hypot(*(mean.high - mean.change for mean in (before.turns, after.turns)))
    return Difference(change, change - spread, change + spread)
