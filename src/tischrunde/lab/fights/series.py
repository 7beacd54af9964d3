"""Numbered fights, each with dice of its own, played here or on all cores."""

import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from multiprocessing.synchronize import Event as SharedEvent
from types import ModuleType
from typing import NamedTuple, TypeAlias

from tischrunde.engine import SideId, Step, World
from tischrunde.i18n import Refusal
from tischrunde.lab.fights.fight import Outcome, play_fight
from tischrunde.lab.fights.scenario import DEFAULT_TEMPER, Scenario

MAX_FIGHTS = 1_000_000
MAX_JOBS = 61
"""The largest process pool that Windows allows."""
MAX_CHUNK_SIZE = 20
POLL_SECONDS = 0.1


class FightSummary(NamedTuple):
    """The part of a fight's outcome that is counted."""

    winner: SideId | None
    finished: bool
    turns: int
    states: tuple[str, ...]
    """The `Card.state` of each of the scenario's fighters at the end."""


Chunk: TypeAlias = list[tuple[FightSummary, ...]]
"""For each fight in a row, its summary in each scenario."""


def check_fights(fights: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise Refusal("fight-count", "Choose from 1 to {most} fights.", most=MAX_FIGHTS)


def play_numbered_fight(
    scenario: Scenario,
    seed: int,
    number: int,
    watch: Callable[[list[Step], World], None] | None = None,
) -> Outcome:
    ruleset = scenario.ruleset
    bots = {
        side: ruleset.bot(scenario.tempers.get(side, DEFAULT_TEMPER))
        for side in scenario.world.sides
    }
    return play_fight(ruleset, scenario.world, bots, random.Random(f"{seed}/{number}"), watch)


def play_series(
    scenarios: Sequence[Scenario],
    fights: int,
    seed: int,
    jobs: int | None,
    cancel: threading.Event | None,
    in_subprocess: bool,
) -> Generator[Chunk, None, None]:
    """Plays fights 1 to `fights` in order, so that a cancelled series equals a shorter one."""
    check_fights(fights)
    if jobs is not None and jobs < 1:
        raise Refusal("job-count", "Use at least one process.")
    cancel = cancel or threading.Event()
    workers = min(jobs or os.cpu_count() or 1, MAX_JOBS, fights)
    size = max(1, min(MAX_CHUNK_SIZE, fights // (8 * workers)))
    chunks = (range(n, min(n + size, fights + 1)) for n in range(1, fights + 1, size))
    if workers > 1 or in_subprocess:
        yield from _play_in_pool(scenarios, seed, chunks, workers, cancel)
        return
    for numbers in chunks:
        if cancel.is_set():
            return
        yield _play_chunk(scenarios, seed, numbers, cancel.is_set)


def _play_chunk(
    scenarios: Sequence[Scenario], seed: int, numbers: range, stopped: Callable[[], bool]
) -> Chunk:
    played = []
    for number in numbers:
        if stopped():
            break
        played.append(tuple(_summary(scenario, seed, number) for scenario in scenarios))
    return played


def _summary(scenario: Scenario, seed: int, number: int) -> FightSummary:
    outcome, card = play_numbered_fight(scenario, seed, number), scenario.ruleset.card
    end = outcome.world
    states = ("" if end.figures[f.id].up else card(end, f.id).state for f in scenario.fighters)
    return FightSummary(outcome.winner, outcome.finished, outcome.turns, tuple(states))


def _play_in_pool(
    scenarios: Sequence[Scenario],
    seed: int,
    chunks: Iterator[range],
    workers: int,
    cancel: threading.Event,
) -> Iterator[Chunk]:
    # Forking is unsafe in a process with threads, such as the server, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(workers, context, _init_worker, (stop,))
    # Sent with each chunk as bytes: large start-up arguments would make workers start one by one.
    pickled = pickle.dumps(tuple(scenarios))

    def submit(count: int) -> list[Future[Chunk]]:
        return [
            pool.submit(_play_chunk_in_worker, pickled, seed, numbers)
            for numbers in islice(chunks, count)
        ]

    try:
        with _ignoring_ctrl_c(), _without_main_script():
            running = deque(submit(4 * workers))
        while running and not cancel.is_set():
            if wait([running[0]], POLL_SECONDS).done:
                running.extend(submit(1))
                yield running.popleft().result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignores Ctrl-C, so that workers inherit this and print no traceback while they load."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_starting = threading.Lock()


@contextmanager
def _without_main_script() -> Iterator[None]:
    """Hides the caller's script from starting workers, which would run all of it again."""
    with _starting:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


_stop: SharedEvent


def _init_worker(stop: SharedEvent) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Ends this worker when its parent is killed. It would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Sequence[Scenario]:
    """Unpickles once, so that every chunk reuses what the engine has cached on the objects."""
    scenarios: Sequence[Scenario] = pickle.loads(pickled)
    return scenarios


def _play_chunk_in_worker(pickled: bytes, seed: int, numbers: range) -> Chunk:
    return _play_chunk(_unpickled(pickled), seed, numbers, _stop.is_set)
