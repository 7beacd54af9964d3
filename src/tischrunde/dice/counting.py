"""Counting the ways in which dice reach each total.

A list of weights stands for consecutive totals, from the lowest possible one upwards.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import comb, log2
from operator import add, sub
from typing import NamedTuple


class Group(NamedTuple):
    """`number` like dice, of which the `kept` highest or lowest are added or subtracted."""

    number: int
    sides: int
    kept: int
    lowest: bool = False
    sign: int = 1

    @property
    def drops(self) -> bool:
        return self.kept < self.number

    @property
    def spread(self) -> int:
        return self.kept * (self.sides - 1)

    @property
    def least(self) -> int:
        return self.kept if self.sign > 0 else -self.kept * self.sides

    def value(self, faces: Sequence[int]) -> int:
        if self.kept < self.number:
            faces = sorted(faces, reverse=not self.lowest)[: self.kept]
        return self.sign * sum(faces)


def weights_of(groups: Sequence[Group]) -> list[int]:
    weights = [1]
    for group in _in_working_order(groups):
        if group.drops:
            kept = _keep_highest(group.number, group.sides, group.kept)
            # Keeping the lowest and subtracting each mirror the weights.
            weights = _convolve(weights, kept[::-1] if group.lowest != (group.sign < 0) else kept)
        elif weights == [1]:
            weights = _like_dice(group.number, group.sides)
        else:
            for _ in range(group.number):
                weights = _add_die(weights, group.sides)
    return weights


def effort_of(groups: Sequence[Group]) -> float:
    """Roughly the seconds that `weights_of` and reading its result as fractions take.

    It follows `weights_of` step by step. Python's integers have 30-bit digits; adding is linear
    in them, multiplying and reducing are quadratic.
    """
    length, digits, nanoseconds = 1, 0.0, 0.0
    for group in _in_working_order(groups):
        own = group.number * log2(group.sides) / 30
        if group.drops:
            nanoseconds += (group.kept * group.sides) ** 2 / 4 * (200 + 6 * own)
            nanoseconds += group.kept * group.sides * (3000 + own * own)
            nanoseconds += length * (group.spread + 1) * (150 + 2 * (digits + 1) * (own + 1))
        elif length == 1:
            nanoseconds += group.spread * (600 + 20 * own)
        else:
            passes = group.number * (length + group.spread / 2)
            nanoseconds += passes * (200 + 6 * (digits + own / 2))
        length += group.spread
        digits += own
    return (nanoseconds + length * _nanoseconds_per_fraction(digits)) / 1e9


def effort_of_adding(pairs: int, totals: int, bits: float) -> float:
    """The same for `Distribution.plus`, with weights of up to that many bits in its result."""
    digits = bits / 30
    per_pair = 400 + 6 * digits + digits * digits / 2
    return (pairs * per_pair + totals * (4000 + _nanoseconds_per_fraction(digits))) / 1e9


def _nanoseconds_per_fraction(digits: float) -> float:
    return 4000 + 100 * digits + 3 * digits * digits


def _in_working_order(groups: Sequence[Group]) -> list[Group]:
    """Groups that drop dice first, while the list is short; then the biggest, which is quick."""
    return sorted(groups, key=lambda group: (not group.drops, -group.number * group.spread))


def _like_dice(number: int, sides: int) -> list[int]:
    """The coefficients of P = ((1 − xˢ) / (1 − x))ⁿ, in one pass.

    They follow from comparing coefficients in (1 − x)(1 − xˢ) P′ = n (1 − s xˢ⁻¹ + (s − 1) xˢ) P.
    The second half mirrors the first.
    """
    spread = number * (sides - 1)
    padded = [0] * sides + [1]
    for k in range(spread // 2):
        scaled = (
            (k + number) * padded[-1]
            + (k + 1 - sides - number * sides) * padded[k + 1]
            + (spread + sides - k) * padded[k]
        )
        padded.append(scaled // (k + 1))
    half = padded[sides:]
    return half + half[: spread + 1 - len(half)][::-1]


def _add_die(weights: list[int], sides: int) -> list[int]:
    """The weights with one more die. Each is a window's sum, so a difference of prefix sums."""
    sums = list(accumulate(weights + [0] * (sides - 1)))
    return list(map(sub, sums, [0] * sides + sums))


def _convolve(first: list[int], second: list[int]) -> list[int]:
    result = [0] * (len(first) + len(second) - 1)
    for start, weight in enumerate(first):
        window = slice(start, start + len(second))
        result[window] = map(add, result[window], [weight * other for other in second])
    return result


def _keep_highest(number: int, sides: int, kept: int) -> list[int]:
    """The weights of the `kept` highest dice.

    Split the throws by `edge`, the lowest face kept, and by how many dice lie above it.

    Those above exceed the edge like dice with `sides - edge` sides, which Horner's scheme adds
    one at a time. `rest` counts the ways for the others: none above the edge, and no more than
    the dropped ones below it.
    """
    dropped = number - kept
    choices = [
        (comb(number, above), comb(number - above - 1, dropped)) for above in reversed(range(kept))
    ]
    result = [0] * (kept * (sides - 1) + 1)
    for edge in range(1, sides + 1):
        rest, too_many_below = edge**dropped, (edge - 1) ** (dropped + 1)
        excess: list[int] = []
        for ways_above, ways_below in choices:
            rest = edge * rest - ways_below * too_many_below
            higher = _add_die(excess, sides - edge) if excess and edge < sides else []
            excess = [ways_above * rest, *higher]
        window = slice(kept * (edge - 1), kept * (edge - 1) + len(excess))
        result[window] = map(add, result[window], excess)
    return result
