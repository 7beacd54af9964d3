"""Timing by the processor's clock, which other programs on the machine disturb least."""

from collections.abc import Callable
from time import process_time


def seconds_each(work: Callable[[], object], calls: int = 1, rounds: int = 3) -> float:
    """The mean over `calls`, in the best of `rounds`."""
    times = []
    for _ in range(rounds):
        start = process_time()
        for _ in range(calls):
            work()
        times.append((process_time() - start) / calls)
    return min(times)
