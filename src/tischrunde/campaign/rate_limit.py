"""How often somebody may do something."""

import time
from collections import Counter
from collections.abc import Callable, Hashable


class RateLimiter:
    """Counts for each key, and forgets all counts after `seconds`."""

    def __init__(
        self, most: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._seconds = most, seconds
        self._clock, self._since = clock, clock()
        self._spent: Counter[Hashable] = Counter()

    def allows(self, key: Hashable) -> bool:
        if self._clock() - self._since >= self._seconds:
            self._since = self._clock()
            self._spent.clear()
        return self._spent[key] < self._most

    def spend(self, key: Hashable) -> bool:
        """False if nothing was left."""
        allowed = self.allows(key)
        self._spent[key] += 1
        return allowed
