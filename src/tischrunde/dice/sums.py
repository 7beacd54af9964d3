"""`Dice`: rolling a sum, reading real dice, and its exact odds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log2
from random import Random
from typing import TYPE_CHECKING

from tischrunde.dice.counting import Group, effort_of, effort_of_adding, weights_of
from tischrunde.dice.distribution import Distribution
from tischrunde.dice.reader import read_expression
from tischrunde.dice.terms import Scaled, Sum
from tischrunde.i18n import Refusal

if TYPE_CHECKING:
    from pydantic_core import CoreSchema

MAX_EFFORT = 5.0
"""In seconds on a slow machine. An estimate refuses the same everywhere; a timer would not."""

MAX_CACHED_OUTCOMES = 1000


@dataclass(frozen=True, slots=True)
class Throw:
    """The result of rolling dice.

    `shown` leaves out the constant bonus; for a pool it is the number of sixes. `faces` is empty
    when only a total was entered. `real` marks dice thrown by hand.
    """

    shown: int
    faces: tuple[int, ...] = ()
    real: bool = False


_kept_throw = lru_cache(maxsize=1024)(Throw)
"""A few dice fall in few ways, and looking a throw up is quicker than making it."""


class Dice(Sum):
    """A sum such as 2d6+1d4-1 that can be rolled. Build it with `of` or `parse`.

    Only `notation.parse`, which reads free rolls, makes one with `Scaled` terms.
    """

    @staticmethod
    @lru_cache(maxsize=256)
    def of(count: int, sides: int, bonus: int = 0) -> Dice:
        return Dice((Group(count, sides, count),), bonus)

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> Dice:
        """Read a sum for the rules, which add to what the dice show.

        A check, a save, a label, a factor and a divisor are refused.
        """
        found, target, is_save = read_expression(text, {})
        if target is not None or is_save:
            raise Refusal(
                "dice.not_a_sum",
                "“{text}” is a check or a save. Write a sum here, such as 1d8+2.",
                text=text,
            )
        if found.is_scaled:
            raise Refusal(
                "dice.scaled",
                "“{text}” multiplies or divides dice, which only a free roll can. "
                "Write a sum here, such as 1d8+2.",
                text=text,
            )
        return Dice.from_sum(found)

    @staticmethod
    def from_sum(checked: Sum) -> Dice:
        """The same terms as `Dice`, without checking their limits a second time."""
        dice = object.__new__(Dice)
        vars(dice).update(vars(checked))
        return dice

    @cached_property
    def bare(self) -> Dice:
        """The same dice without the bonus."""
        return Dice(self.groups) if self.bonus else self

    def plus(self, bonus: int) -> Dice:
        return Dice(self.groups, self.bonus + bonus) if bonus else self

    def times(self, factor: int) -> Dice:
        """`factor` times as many dice. The bonus stays as it is."""
        groups: list[Group | Scaled] = []
        for group in self.groups:
            if isinstance(group, Scaled) or group.drops:
                groups += [group] * factor
            else:
                groups.append(group._replace(number=group.kept * factor, kept=group.kept * factor))
        return Dice(tuple(groups), self.bonus)

    def roll(self, rng: Random) -> Throw:
        # Python promises the same sequence in every version only for `random()`.
        draw = rng.random
        faces = tuple([int(draw() * sides) + 1 for sides in self.sides])
        return (_kept_throw if len(faces) <= 3 else Throw)(self.shown_by(faces), faces)

    def read(self, faces: Iterable[int]) -> Throw:
        """Take the faces of real dice, in the order of the expression."""
        thrown = tuple(faces)
        if len(thrown) != self.count:
            raise Refusal(
                "dice.face_count",
                "Give one face for each die: {dice} takes {count}, not {given}.",
                dice=self.bare if self.groups else self,
                count=self.count,
                given=len(thrown),
            )
        for position, (face, sides) in enumerate(zip(thrown, self.sides, strict=True), start=1):
            if face not in range(1, sides + 1):
                raise Refusal(
                    "dice.face",
                    "Die {place} cannot show {face}. Give a number from 1 to {sides}.",
                    place=position,
                    face=str(face),
                    sides=sides,
                )
        return Throw(self.shown_by(thrown), thrown, real=True)

    def total(self, throw: Throw) -> int:
        return throw.shown + self.bonus

    def shown_distribution(self) -> Distribution:
        return self.bare.distribution()

    def distribution(self) -> Distribution:
        """The exact odds of each total. Refused if they would take more than a few seconds."""
        return _distribution(self)

    def __repr__(self) -> str:
        return f"Dice.parse({str(self)!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """Dice are stored as text. A `Refusal` passes through pydantic to the caller."""
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(
            lambda value: str(value) if isinstance(value, Dice) else value,
            core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema()),
            serialization=core_schema.plain_serializer_function_ser_schema(
                str, return_schema=core_schema.str_schema()
            ),
        )


def _distribution(dice: Sum) -> Distribution:
    small = len(dice.outcomes) <= MAX_CACHED_OUTCOMES
    return _cached_distribution(dice) if small else _count_totals(dice)


def _count_totals(dice: Sum) -> Distribution:
    if _effort(dice)[0] > MAX_EFFORT:
        raise Refusal(
            "dice.too_slow",
            "The exact odds of {dice} would take too long. Use fewer or smaller dice.",
            dice=dice,
        )
    least = sum(group.least for group in dice.plain_groups) + dice.bonus
    totals = Distribution(dict(enumerate(weights_of(dice.plain_groups), start=least)))
    for term in dice.groups:
        if isinstance(term, Scaled):
            totals = totals.plus(_distribution(term.inner).map(term.apply))
    return totals


def _effort(dice: Sum) -> tuple[float, int]:
    """Roughly the seconds that `_count_totals` takes, and the most totals that it can find."""
    seconds = effort_of(dice.plain_groups)
    spread = sum(group.spread for group in dice.plain_groups)
    totals = spread + 1
    for term in dice.groups:
        if isinstance(term, Scaled):
            inner_seconds, inner_totals = _effort(term.inner)
            pairs = totals * min(inner_totals, term.spread + 1)
            spread += term.spread
            totals = min(pairs, spread + 1)
            seconds += inner_seconds + effort_of_adding(pairs, totals, sum(map(log2, dice.sides)))
    return seconds, totals


_cached_distribution = lru_cache(maxsize=256)(_count_totals)
