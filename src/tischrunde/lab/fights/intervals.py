"""Estimates from samples, each with its 95 % interval."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    """How often something happened, with Wilson's interval for its chance."""

    count: int
    of: int
    corrected: bool = False
    """Whether the interval allows for half a fight more or less, as stopping early asks."""

    @property
    def chance(self) -> float:
        return self.count / self.of if self.of else 0.0

    @property
    def low(self) -> float:
        return self._bound(-1) if self.count else 0.0

    @property
    def high(self) -> float:
        return self._bound(1) if self.count < self.of else 1.0

    @property
    def reach(self) -> float:
        """The longer of the interval's two sides. Near 0 % and 100 % they differ."""
        return max(self.high - self.chance, self.chance - self.low)

    def _bound(self, sign: int) -> float:
        count = self.count + sign * self.corrected / 2
        spread = Z * sqrt(count * (1 - count / self.of) + Z * Z / 4)
        return (count + Z * Z / 2 + sign * spread) / (self.of + Z * Z)


@dataclass(frozen=True)
class Difference:
    """The second value less the first, measured on pairs."""

    change: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        """The longer of the interval's two sides."""
        return max(self.high - self.change, self.change - self.low)

    @property
    def within_noise(self) -> bool:
        return self.low <= 0 <= self.high


def paired_shares(gained: int, lost: int, pairs: int, corrected: bool = False) -> Difference:
    """Agresti and Min's interval, which stays honest when few pairs differ, or none.

    If `corrected`, it allows for one pair more or less, as stopping early asks.
    """
    change, padded = (gained - lost) / max(1, pairs), pairs + 2
    middle = (gained - lost) / padded
    spread = (Z * sqrt(gained + lost + 1 - (gained - lost) * middle) + corrected) / padded
    low, high = max(-1.0, middle - spread), min(1.0, middle + spread)
    return Difference(change, min(low, change), max(high, change))


def paired_means(changes: Counter[int], limit: float) -> Difference:
    """Student's interval, from how often each change occurred. None can exceed `limit`."""
    pairs = changes.total()
    mean = sum(change * count for change, count in changes.items()) / max(1, pairs)
    if pairs < 4:
        return Difference(mean, -limit, limit)
    free = pairs - 1
    variance = sum((change - mean) ** 2 * count for change, count in changes.items()) / free
    # The first terms of the series for Student's quantile: within 1 % from four pairs on.
    t = Z + (Z**3 + Z) / (4 * free) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * free**2)
    t += (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * free**3)
    spread = t * sqrt(variance / pairs)
    return Difference(mean, mean - spread, mean + spread)
