"""Exact distributions over whole numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from types import MappingProxyType


class Distribution:
    """How many equally likely ways lead to each outcome. Immutable, so it can be cached.

    `weights` is in rising order and leaves out what cannot happen; `ways` is their sum.
    """

    __slots__ = ("_weights", "ways")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self._weights = {outcome: ways for outcome, ways in sorted(weights.items()) if ways}
        self.ways = sum(self._weights.values())

    @property
    def weights(self) -> Mapping[int, int]:
        return MappingProxyType(self._weights)

    def chances(self) -> dict[int, Fraction]:
        return {outcome: Fraction(ways, self.ways) for outcome, ways in self._weights.items()}

    def floats(self) -> dict[int, float]:
        """The nearest floats to `chances()`, which is slower because it reduces each fraction."""
        return {outcome: ways / self.ways for outcome, ways in self._weights.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(outcome * ways for outcome, ways in self._weights.items()), self.ways)

    def at_most(self, limit: int) -> Fraction:
        below = sum(ways for outcome, ways in self._weights.items() if outcome <= limit)
        return Fraction(below, self.ways)

    def map(self, change: Callable[[int], int]) -> Distribution:
        """The distribution of `change(outcome)`, such as damage after armour."""
        changed: dict[int, int] = {}
        for outcome, ways in self._weights.items():
            new = change(outcome)
            changed[new] = changed.get(new, 0) + ways
        return Distribution(changed)

    def plus(self, other: Distribution) -> Distribution:
        """The distribution of the sum of two independent outcomes."""
        sums: dict[int, int] = {}
        for outcome, ways in self._weights.items():
            for added, more_ways in other._weights.items():
                sums[outcome + added] = sums.get(outcome + added, 0) + ways * more_ways
        return Distribution(sums)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.chances() == other.chances()

    def __hash__(self) -> int:
        return hash(tuple(self._weights))

    def __repr__(self) -> str:
        # No weights here: they can have thousands of digits.
        return f"<Distribution from {min(self._weights)} to {max(self._weights)}>"
