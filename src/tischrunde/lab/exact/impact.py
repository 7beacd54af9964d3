"""The few exact odds that a change of the tables moves, quickly enough to show beside an edit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from itertools import islice
from typing import Any, Literal

from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Joined, Language, Localizable, Percent, Refusal, _
from tischrunde.lab.exact.attack import Situation, attack_odds
from tischrunde.lab.exact.duel import duel
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.outline import NOTHING
from tischrunde.tabletop.figures.roster import F

MOST_SHIFTS = 6
MOST_GAUGES = 60
"""How many are read at most, so that a whole file of changes takes no longer than a few."""
QUICK_DUEL = 60
"""The most health with which a duel is worked out."""


@dataclass(frozen=True)
class Shift:
    what: Localizable
    before: Localizable
    after: Localizable


@dataclass(frozen=True)
class Reading:
    """Rounded as it is shown, so that two are equal if they look it."""

    value: float
    unit: Literal["chance", "number"]

    def localize(self, language: Language) -> str:
        return language(Percent(self.value) if self.unit == "chance" else self.value)


@dataclass(frozen=True)
class Gauge:
    """Something to measure under either tables."""

    what: Localizable
    measure: Callable[[Any], Fraction | float | None]
    unit: Literal["chance", "number"] = "chance"

    def read(self, tables: BaseTables) -> Localizable:
        # The earlier tables lack a new row, and the rules may forbid what is measured.
        with suppress(KeyError, Refusal):
            if (value := self.measure(tables)) is not None:
                return Reading(round(float(value), 3 if self.unit == "chance" else 2), self.unit)
        return NOTHING


def impact(
    ruleset: RuleSet[Any], before: BaseTables, after: BaseTables, figures: Iterable[Figure] = ()
) -> list[Shift]:
    """Measured on `figures` as far as they suit, and else on typical ones."""
    staged = import_module(f"{ruleset.package}.lab.impact")
    paths = (change.path.split(".") for change in changes_between(before, after))
    touched = dict.fromkeys((section, key) for section, key, *_field in paths)
    present = list(figures)
    gauges = (
        gauge
        for place in islice(touched, MOST_GAUGES)
        for gauge in staged.gauges(before, after, *place, present)
    )
    shifts: list[Shift] = []
    for gauge in islice(gauges, MOST_GAUGES):
        shift = Shift(gauge.what, gauge.read(before), gauge.read(after))
        if shift.before != shift.after and shift not in shifts:
            shifts.append(shift)
        if len(shifts) == MOST_SHIFTS:
            break
    return shifts


@dataclass(frozen=True)
class Pairing:
    """Two figures, made anew for either tables, and how the first attacks the second."""

    ruleset: RuleSet[Any]
    title: Localizable
    figures: Callable[[Any], tuple[Figure, Figure]]
    situation: Situation = Situation()  # noqa: RUF009 (it is frozen)

    def attack(self) -> Iterator[Gauge]:
        def odds(tables: BaseTables) -> Any:
            return attack_odds(self.ruleset, tables, *self.figures(tables), self.situation)

        yield Gauge(about(self.title, _("chance to hit")), lambda tables: odds(tables).hit)
        loss = about(self.title, _("mean loss per attack"))
        yield Gauge(loss, lambda tables: odds(tables).mean_loss, "number")

    def duel(self) -> Gauge:
        def wins(tables: BaseTables) -> float | None:
            pair = self.figures(tables)
            if max(figure.health for figure in pair) > QUICK_DUEL:
                return None
            return duel(self.ruleset, tables, *pair).wins[0]

        return Gauge(about(self.title, _("wins a duel")), wins)

    def fight(self) -> Iterator[Gauge]:
        yield from self.attack()
        yield self.duel()


def about(title: Localizable, measure: Localizable) -> Localizable:
    return Joined((title, measure), ": ")


def against(one: Localizable, other: Localizable, using: Localizable | None = None) -> Localizable:
    first = _("{name} with {gear}", name=one, gear=using) if using else one
    return _("{one} against {other}", one=first, other=other)


def first_of(figures: Sequence[F], *wishes: Callable[[F], object]) -> F:
    """The figure that meets the earliest wish, or else the first."""
    return next((f for wish in wishes for f in figures if wish(f)), figures[0])
