"""Metrics: single odds that can be measured under any tables, and their titles."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeVar

from tischrunde.engine import Figure
from tischrunde.i18n import Joined, Language, Localizable, Percent, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.wording import with_aside
from tischrunde.rulebook.tables.outline import NOTHING

F = TypeVar("F", bound=Figure)


@dataclass(frozen=True)
class RoundedValue:
    """A measured value, rounded as it is shown so that two are equal if they look it."""

    value: float
    unit: Literal["chance", "number"]

    def localize(self, language: Language) -> str:
        return language(Percent(self.value) if self.unit == "chance" else self.value)


@dataclass(frozen=True)
class Metric:
    """One chance or number that can be measured under any tables."""

    what: Localizable
    measure: Callable[[Any], Fraction | float | None]
    unit: Literal["chance", "number"] = "chance"
    aside: Callable[[Any], Localizable | None] = lambda _tables: None
    """What has to be said beside it under these tables."""

    def title(self, tables: BaseTables) -> Localizable:
        with suppress(KeyError, Refusal):
            return with_aside(self.what, self.aside(tables))
        return self.what

    def read(self, tables: BaseTables) -> Localizable:
        # The earlier tables lack a new row, and the rules may forbid what is measured.
        with suppress(KeyError, Refusal):
            if (value := self.measure(tables)) is not None:
                return RoundedValue(
                    round(float(value), 3 if self.unit == "chance" else 2), self.unit
                )
        return NOTHING


def caption(title: Localizable, measure: Localizable) -> Localizable:
    return Joined((title, measure), ": ")


def against(one: Localizable, other: Localizable, using: Localizable | None = None) -> Localizable:
    return _("{one} against {other}", one=with_gear(one, using) if using else one, other=other)


def first_of(figures: Sequence[F], *tests: Callable[[F], object]) -> F:
    """The first figure that passes the earliest test that any passes, or else the first of all."""
    return next((f for test in tests for f in figures if test(f)), figures[0])


def with_gear(name: Localizable, gear: Localizable) -> Localizable:
    return _("{name} with {gear}", name=name, gear=gear)
