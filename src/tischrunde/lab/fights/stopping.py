"""When a series has played enough fights.

The rule looks at how wide the intervals are and never at what they say, so it cannot wait for a
lucky streak. It does favour streaks that make an interval narrow, and the intervals of such a
series have a continuity correction to make up for that.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from tischrunde.i18n import Refusal
from tischrunde.lab.fights.intervals import Difference, Share

MAX_FIGHTS = 1_000_000
FEWEST_FIGHTS = 100
"""Before so many, no series stops early."""
FIGHTS_BETWEEN_LOOKS = 10
DEFAULT_WITHIN = 0.05
MIN_WITHIN, MAX_WITHIN = 0.01, 0.1


@dataclass(frozen=True)
class Goal:
    """So many fights, or fewer once every interval is `within` so much to either side."""

    fights: int
    within: float | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.fights <= MAX_FIGHTS:
            raise Refusal("fight-count", "Choose from 1 to {most} fights.", most=MAX_FIGHTS)
        if self.within is not None and not MIN_WITHIN <= self.within <= MAX_WITHIN:
            raise Refusal(
                "bad-within",
                "Choose a precision from {least} to {most}.",
                least=MIN_WITHIN,
                most=MAX_WITHIN,
            )

    @property
    def stops_early(self) -> bool:
        return self.within is not None

    def needed(self, played: int, intervals: Iterable[Share | Difference]) -> int:
        """The fights that it will take in all: a forecast, and `played` once those are enough."""
        if self.within is None:
            return self.fights
        # An interval narrows with the root of the fights.
        forecast = played * max(1.0, margin(intervals) / self.within) ** 2
        looks = ceil(max(FEWEST_FIGHTS, forecast) / FIGHTS_BETWEEN_LOOKS)
        return min(self.fights, looks * FIGHTS_BETWEEN_LOOKS)


def margin(intervals: Iterable[Share | Difference]) -> float:
    """How far the furthest of them reaches from its estimate."""
    return max(interval.reach for interval in intervals)
