"""A limit on how often somebody may do something."""

import time
from collections import Counter
from collections.abc import Callable, Hashable


class RateLimiter:
    """Allows each key `limit` uses, and resets all counts after `seconds`."""

    def __init__(
        self, limit: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._limit, self._seconds = limit, seconds
        self._clock, self._since = clock, clock()
        self._spent: Counter[Hashable] = Counter()

    def allows(self, key: Hashable) -> bool:
        if self._clock() - self._since >= self._seconds:
            self._since = self._clock()
            self._spent.clear()
        return self._spent[key] < self._limit

    def spend(self, key: Hashable) -> bool:
        """Count one use, and return whether it was allowed."""
        allowed = self.allows(key)
        self._spent[key] += 1
        return allowed
