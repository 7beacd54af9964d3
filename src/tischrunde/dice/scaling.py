"""Dice that are multiplied or divided, such as 3d6×10 or (1d6+1)/2."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tischrunde.i18n import Refusal

if TYPE_CHECKING:
    from tischrunde.dice.sums import Dice

MAX_PRODUCT = 10**15
"""The most dice times the largest constant. A browser still holds such a number exactly."""


class Scale(NamedTuple):
    """A factor of 0 or more, or a divisor of 1 or more. Division rounds down."""

    number: int
    divides: bool = False

    def apply(self, value: int) -> int:
        return value // self.number if self.divides else value * self.number


@dataclass(frozen=True)
class Scaled:
    """A term of a sum: `inner` with each scale applied in turn, then added or subtracted."""

    inner: Dice
    scales: tuple[Scale, ...]
    sign: int = 1

    def __post_init__(self) -> None:
        if max(map(abs, self._ends)) > MAX_PRODUCT:
            raise Refusal(
                "dice.too_large",
                "The product can exceed {limit}. Use a smaller factor.",
                limit=MAX_PRODUCT,
            )

    @property
    def number(self) -> int:
        """How many dice it has."""
        return self.inner.count

    @property
    def least(self) -> int:
        return min(self._ends)

    @property
    def spread(self) -> int:
        return max(self._ends) - min(self._ends)

    @property
    def needs_parentheses(self) -> bool:
        first, *more = self.inner.groups
        return bool(more or self.inner.bonus) or first.sign < 0 or isinstance(first, Scaled)

    def apply(self, total: int) -> int:
        """What the term adds to its sum when `inner` has this total."""
        for scale in self.scales:
            total = scale.apply(total)
        return self.sign * total

    def value(self, faces: Sequence[int]) -> int:
        return self.apply(self.inner.shown_by(faces) + self.inner.bonus)

    @property
    def _ends(self) -> tuple[int, int]:
        shown, bonus = self.inner.outcomes, self.inner.bonus
        return self.apply(shown[0] + bonus), self.apply(shown[-1] + bonus)
