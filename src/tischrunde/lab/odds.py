"""Exact curves over a rule set's own numbers: checks, learning, hit points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import groupby
from typing import Any, Literal

from tischrunde.engine import RuleSet
from tischrunde.lab.basis import Ruling
from tischrunde.rulebook import BaseTables
from tischrunde.wording import Joined, Wordable


@dataclass(frozen=True)
class Curve:
    key: str
    label: Wordable
    points: Mapping[int, float]
    """By rising x. An x at which there is no answer is left out."""
    group: Wordable | None = None
    """Curves of different groups lie too close together to be drawn in one picture."""

    @property
    def name(self) -> Wordable:
        return Joined((self.group, self.label))


@dataclass(frozen=True)
class Chart:
    key: str
    title: Wordable
    x_label: Wordable
    y_label: Wordable
    unit: Literal["chance", "number"]
    curves: Sequence[Curve]
    rulings: Sequence[Ruling] = ()

    def pictures(self) -> Iterator[tuple[Wordable, list[Curve]]]:
        """A title and the curves for each group."""
        for group, curves in groupby(self.curves, lambda curve: curve.group):
            yield Joined((self.title, group), ": "), list(curves)


def charts(ruleset: RuleSet[Any], tables: BaseTables) -> list[Chart]:
    """KERR has "check" and "learning". Alpha has "check" (its saves) and "hit_points"."""
    staged = import_module(f"tischrunde.lab.{ruleset.id}.odds")
    return [chart(tables) for chart in staged.CHARTS]
