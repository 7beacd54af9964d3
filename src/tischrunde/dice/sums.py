"""Sums of dice, and what a throw of them shows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log2
from random import Random
from typing import TYPE_CHECKING

from tischrunde.dice.counting import Group, effort_of, effort_of_adding, weights_of
from tischrunde.dice.distribution import Distribution
from tischrunde.dice.scaling import Scaled
from tischrunde.i18n import Language, Refusal
from tischrunde.i18n.language import MINUS

if TYPE_CHECKING:
    from pydantic_core import CoreSchema

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_EFFORT = 5.0
"""Seconds on a slow machine. An estimate refuses the same everywhere; a timer would not."""

MAX_CACHED_OUTCOMES = 1000


@dataclass(frozen=True, slots=True)
class Throw:
    """What lies on the table.

    `shown` leaves out the constant bonus; for a pool it is the number of sixes. `faces` is empty
    when only a total was entered. `real` marks dice thrown by hand.
    """

    shown: int
    faces: tuple[int, ...] = ()
    real: bool = False


@dataclass(frozen=True, repr=False)
class Dice:
    """A sum such as 2d6+1d4-1. Build it with `of` or `parse`.

    Only `notation.parse`, which reads free rolls, makes one with `Scaled` terms.
    """

    groups: tuple[Group | Scaled, ...] = ()
    bonus: int = 0

    def __post_init__(self) -> None:
        for group in self.plain_groups:
            if group.number < 0:
                raise ValueError(f"A negative number of dice: {group.number}")
            if not 1 <= group.sides <= MAX_SIDES:
                raise Refusal(
                    "dice.sides",
                    "A die has 1 to {limit} sides, not {sides}. Choose another die.",
                    limit=str(MAX_SIDES),
                    sides=str(group.sides),
                )
        if self.count > MAX_DICE:
            raise Refusal(
                "dice.too_many",
                "{count} dice are too many. Use at most {limit}.",
                count=str(self.count),
                limit=str(MAX_DICE),
            )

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
        from tischrunde.dice.notation import parse  # The notation is built on this module.

        if not isinstance(found := parse(text), Dice):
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
        return found

    @cached_property
    def plain_groups(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if isinstance(group, Group))

    @cached_property
    def is_scaled(self) -> bool:
        return len(self.plain_groups) < len(self.groups)

    @cached_property
    def count(self) -> int:
        return sum(group.number for group in self.groups)

    @cached_property
    def bare(self) -> Dice:
        return Dice(self.groups) if self.bonus else self

    @cached_property
    def outcomes(self) -> range:
        """Every value that `Throw.shown` can take. A factor leaves gaps between them."""
        least = sum(group.least for group in self.groups)
        return range(least, least + sum(group.spread for group in self.groups) + 1)

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The sides of each die, in the order of `Throw.faces`."""
        sides: list[int] = []
        for group in self.groups:
            sides += (
                group.inner.sides if isinstance(group, Scaled) else [group.sides] * group.number
            )
        return tuple(sides)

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
        return Throw(self.shown_by(faces), faces)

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
        for place, (face, sides) in enumerate(zip(thrown, self.sides, strict=True), start=1):
            if face not in range(1, sides + 1):
                raise Refusal(
                    "dice.face",
                    "Die {place} cannot show {face}. Give a number from 1 to {sides}.",
                    place=place,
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
        small = len(self.outcomes) <= MAX_CACHED_OUTCOMES
        return _remembered_distribution(self) if small else _distribution(self)

    def localize(self, language: Language) -> str:
        text = str(self).replace("d", "W" if language.code == "de" else "d")
        return text.replace("-", MINUS).replace("*", "×")

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        text = "".join(map(_written, self.groups))
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")

    def __repr__(self) -> str:
        return f"Dice.parse({str(self)!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """A string in files. A `Refusal` passes through pydantic, for the caller to word."""
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(
            lambda value: str(value) if isinstance(value, Dice) else value,
            core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema()),
            serialization=core_schema.plain_serializer_function_ser_schema(
                str, return_schema=core_schema.str_schema()
            ),
        )

    @cached_property
    def _only_adds(self) -> bool:
        return not self.is_scaled and all(g.sign > 0 and not g.drops for g in self.plain_groups)

    def shown_by(self, faces: Sequence[int]) -> int:
        if self._only_adds:
            return sum(faces)
        shown = start = 0
        for group in self.groups:
            shown += group.value(faces[start : start + group.number])
            start += group.number
        return shown


def _written(group: Group | Scaled) -> str:
    sign = "+" if group.sign > 0 else "-"
    if isinstance(group, Scaled):
        inner = f"({group.inner})" if group.needs_parentheses else str(group.inner)
        scales = (f"{'/' if scale.divides else '*'}{scale.number}" for scale in group.scales)
        return sign + inner + "".join(scales)
    keep = f"k{'l' if group.lowest else 'h'}{group.kept}" if group.drops else ""
    return f"{sign}{group.number}d{group.sides}{keep}"


def _distribution(dice: Dice) -> Distribution:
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
            totals = totals.plus(term.inner.distribution().map(term.apply))
    return totals


def _effort(dice: Dice) -> tuple[float, int]:
    """Roughly the seconds that `_distribution` takes, and the most totals that it can find."""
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


_remembered_distribution = lru_cache(maxsize=256)(_distribution)
