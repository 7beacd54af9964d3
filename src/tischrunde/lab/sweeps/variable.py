"""A number of a scenario that a sweep can vary, and the ranges that it takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import TypeAlias

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.rulebook.tables.outline import Column, Kind

MAX_VALUES = 40
MAX_BONUS = 999
USUAL_STEPS = 3
"""A range that nobody has chosen goes so many steps to either side of the present value."""

Value: TypeAlias = int | Decimal


@dataclass(frozen=True, kw_only=True)
class Variable:
    """One number. For dice it is their bonus."""

    path: str
    owner: Localizable
    """The figures, the row or the section that it belongs to."""
    label: Localizable
    spellings: tuple[str, ...]
    """The ways to write the part of its path that follows its owner's."""
    present: Value | Dice | None
    least: int | None
    most: int | None
    whole: bool = True
    scenario: Scenario
    change: Callable[[Value | Dice], Scenario]
    """Makes the scenario with this in the place of `present`."""

    @property
    def title(self) -> Localizable:
        return Joined((self.owner, self.label), ": ")

    @property
    def is_bonus(self) -> bool:
        return isinstance(self.present, Dice)

    def written(self, value: Value) -> Value | Dice:
        """A value as the rules hold it: a bonus with its dice."""
        return self.present.bare.plus(int(value)) if isinstance(self.present, Dice) else value

    def scenario_at(self, value: Value) -> Scenario:
        try:
            return self.change(self.written(value))
        except Refusal as problem:
            raise Refusal(
                problem.code,
                "The range cannot include {value}. {problem}",
                value=value,
                problem=problem.text,
            ) from problem

    def usual_range(self) -> tuple[Value, Value, int]:
        """The first value, the last and the step of a range around the present value."""
        now = self.present.bonus if isinstance(self.present, Dice) else self.present or 0
        step = max(1, abs(int(now)) // 10)
        near = (now + step * steps for steps in range(-USUAL_STEPS, USUAL_STEPS + 1))
        allowed = [value for value in near if self._allows(value)] or [now]
        return allowed[0], allowed[-1], step

    def values(self, first: Value, last: Value, step: Value = 1) -> tuple[Value, ...]:
        """`first`, each step after it, and `last`. A range that makes no curve is refused."""
        if self.whole and any(number != int(number) for number in (first, last, step)):
            raise Refusal("bad-range", "“{name}” takes whole numbers only.", name=self.title)
        if not (self._allows(first) and self._allows(last)):
            raise Refusal(
                "bad-range",
                "“{name}” goes from {least} to {most}. Keep the range inside that.",
                name=self.title,
                least="…" if self.least is None else self.least,
                most="…" if self.most is None else self.most,
            )
        if last <= first:
            raise Refusal("bad-range", "The range has to end above its start.")
        if not 0 < step <= last - first:
            raise Refusal("bad-range", "Choose a step above 0 and up to {most}.", most=last - first)
        if last - first > step * (MAX_VALUES - 1):
            raise Refusal(
                "too-many-values",
                "A sweep tries at most {most} values. Shorten the range, or take larger steps.",
                most=MAX_VALUES,
            )
        before = (first + step * steps for steps in range(ceil((last - first) / step)))
        return tuple(int(value) if value == int(value) else value for value in (*before, last))

    def _allows(self, value: Value) -> bool:
        above = self.least is None or value >= self.least
        return above and (self.most is None or value <= self.most)


@dataclass(frozen=True, kw_only=True)
class Owner:
    """Figures, a row or a section of the rules, with the numbers that it has."""

    path: str
    label: Localizable
    spellings: tuple[str, ...]
    foremost: bool
    """Whether a short list names it: a group, the switches, or a row that a fighter uses."""
    variables: Callable[[], Sequence[Variable]]


def is_number(column: Column, present: object) -> bool:
    """Whether a sweep can vary such a value. Dice that are not there have no bonus."""
    return column.kind in (Kind.WHOLE, Kind.NUMBER) or isinstance(present, Dice)


def bounds_of(column: Column) -> tuple[int | None, int | None]:
    return (-MAX_BONUS, MAX_BONUS) if column.kind is Kind.DICE else (column.minimum, column.maximum)


def label_of(column: Column, label: Localizable) -> Localizable:
    return _("{dice} (bonus)", dice=label) if column.kind is Kind.DICE else label
