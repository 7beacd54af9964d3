"""Exact curves over a rule set's own numbers: checks, learning, hit points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from tischrunde.i18n import Joined, Localizable
from tischrunde.lab.basis import Ruling


@dataclass(frozen=True)
class Curve:
    key: str
    label: Localizable
    points: Mapping[int, float]
    """The y for each x, by rising x. An x at which there is no answer is left out."""
    group: Localizable | None = None
    """The picture that it is drawn in, where one picture of all curves would be too crowded."""

    @property
    def name(self) -> Localizable:
        return Joined((self.group, self.label))


@dataclass(frozen=True)
class Chart:
    key: str
    title: Localizable
    x_label: Localizable
    unit: Literal["chance", "number"]
    curves: Sequence[Curve]
    rulings: Sequence[Ruling] = ()

    def pictures(self) -> Iterator[tuple[Localizable, list[Curve]]]:
        """A title and the curves for each group."""
        for group, curves in groupby(self.curves, lambda curve: curve.group):
            yield Joined((self.title, group), ": "), list(curves)
