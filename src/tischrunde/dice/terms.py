"""The structure of a sum of dice: its terms, its limits and its text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tischrunde.dice.counting import Group
from tischrunde.i18n import Language, Refusal
from tischrunde.i18n.language import MINUS

MAX_DICE = 1000
MAX_SIDES = 1000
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
    """A term such as 3d6×10 or (1d6+1)/2: `inner` with each scale applied in turn."""

    inner: Sum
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


@dataclass(frozen=True)
class Sum:
    """Groups of dice and a constant bonus. `Dice` adds rolling and odds."""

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

    @cached_property
    def plain_groups(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if isinstance(group, Group))

    @property
    def is_scaled(self) -> bool:
        return len(self.plain_groups) < len(self.groups)

    @cached_property
    def count(self) -> int:
        return sum(group.number for group in self.groups)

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

    @cached_property
    def _only_adds(self) -> bool:
        return not self.is_scaled and all(g.sign > 0 and not g.drops for g in self.plain_groups)

    def shown_by(self, faces: Sequence[int]) -> int:
        """The total of these faces, without the bonus."""
        if self._only_adds:
            return sum(faces)
        shown = start = 0
        for group in self.groups:
            shown += group.value(faces[start : start + group.number])
            start += group.number
        return shown

    def localize(self, language: Language) -> str:
        text = str(self).replace("d", "W" if language.code == "de" else "d")
        return text.replace("-", MINUS).replace("*", "×")

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        text = "".join(map(_term_text, self.groups))
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")


def _term_text(group: Group | Scaled) -> str:
    sign = "+" if group.sign > 0 else "-"
    if isinstance(group, Scaled):
        inner = f"({group.inner})" if group.needs_parentheses else str(group.inner)
        scales = (f"{'/' if scale.divides else '*'}{scale.number}" for scale in group.scales)
        return sign + inner + "".join(scales)
    keep = f"k{'l' if group.lowest else 'h'}{group.kept}" if group.drops else ""
    return f"{sign}{group.number}d{group.sides}{keep}"
