"""Numbered fights, each with dice of its own, played here or on all cores."""

import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice, takewhile
from multiprocessing.synchronize import Event as SharedEvent
from types import ModuleType
from typing import NamedTuple, TypeAlias

from tischrunde.engine import FigureId, SideId, Step, World
from tischrunde.i18n import Refusal
from tischrunde.lab.fights.fight import Outcome, play_fight
from tischrunde.lab.fights.scenario import Scenario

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
    """How each of the scenario's fighters ended: "", "out", "dead" or "gave up"."""


Task: TypeAlias = tuple[int, int]
"""The index of a scenario, and the number of a fight."""
Played: TypeAlias = tuple[int, FightSummary]
"""The index of a scenario, and how its next fight ended."""


def play_numbered_fight(
    scenario: Scenario,
    seed: int,
    number: int,
    watch: Callable[[list[Step], World], None] | None = None,
) -> Outcome:
    """Whoever watches is shown every step, so no opening is left out then."""
    rng, openings = random.Random(f"{seed}/{number}"), None if watch else scenario.openings
    return play_fight(scenario.ruleset, scenario.start, scenario.bots, rng, watch, openings)


def play_series(
    scenarios: Sequence[Scenario],
    fights: int,
    seed: int,
    jobs: int | None,
    cancel: threading.Event | None,
    in_subprocess: bool,
    goes_on: Callable[[int], bool] = lambda _index: True,
) -> Generator[Played, None, None]:
    """Plays each scenario's fight 1, then fight 2, so a cancelled series equals a shorter one.

    It leaves out each scenario from the moment that `goes_on` denies its index.
    """
    if jobs is not None and jobs < 1:
        raise Refusal("job-count", "Use at least one process.")
    cancel = cancel or threading.Event()
    indexes, total = range(len(scenarios)), fights * len(scenarios)
    numbers = takewhile(lambda _number: any(map(goes_on, indexes)), range(1, fights + 1))
    tasks = ((index, number) for number in numbers for index in indexes if goes_on(index))
    workers = min(jobs or os.cpu_count() or 1, MAX_JOBS, total)
    if workers > 1 or in_subprocess:
        source = _play_in_pool(scenarios, seed, tasks, total, workers, cancel)
    else:
        source = _play_here(scenarios, seed, tasks)
    with closing(source):
        while not cancel.is_set() and any(map(goes_on, indexes)) and (played := next(source, None)):
            if goes_on(played[0]):  # Workers play ahead.
                yield played


def _play_here(
    scenarios: Sequence[Scenario], seed: int, tasks: Iterable[Task]
) -> Generator[Played, None, None]:
    return ((index, _summary(scenarios[index], seed, number)) for index, number in tasks)


def _summary(scenario: Scenario, seed: int, number: int) -> FightSummary:
    outcome = play_numbered_fight(scenario, seed, number)
    states = (_state(outcome, figure.id) for figure in scenario.fighters)
    return FightSummary(outcome.winner, outcome.finished, outcome.turns, tuple(states))


def _state(outcome: Outcome, figure: FigureId) -> str:
    own = outcome.world.figures[figure]
    if own.health <= 0:
        return "dead" if outcome.world.is_dead(figure) else "out"
    return "gave up" if figure in outcome.surrendered or own.at is None else ""


def _play_in_pool(
    scenarios: Sequence[Scenario],
    seed: int,
    tasks: Iterator[Task],
    total: int,
    workers: int,
    cancel: threading.Event,
) -> Generator[Played, None, None]:
    """Workers take a second or more to start. Until one is ready, this thread plays."""
    # Forking is unsafe in a process with threads, such as the server, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(workers, context, _init_worker, (stop,))
    # Sent with each chunk as bytes: large start-up arguments would make workers start one by one.
    pickled = pickle.dumps(tuple(scenarios))

    size = max(1, min(MAX_CHUNK_SIZE, total // (8 * workers)))
    chunks = iter(lambda: list(islice(tasks, size)), [])
    # The pool cannot close before its workers have started, so a short series leaves them half.
    own = _play_here(scenarios, seed, islice(tasks, total // 2))

    def submit(count: int) -> list[Future[list[Played]]]:
        return [
            pool.submit(_play_in_worker, pickled, seed, chunk) for chunk in islice(chunks, count)
        ]

    try:
        yield from islice(own, 2)  # Enough for a first estimate, also of a comparison.
        with _ignoring_ctrl_c(), _without_main_script():
            starting = [pool.submit(_play_in_worker, pickled, seed, []) for _ in range(workers)]
        while not any(worker.done() for worker in starting) and (played := next(own, None)):
            yield played
        with _ignoring_ctrl_c(), _without_main_script():
            running = deque(submit(4 * workers))
        while running and not cancel.is_set():
            if wait([running[0]], POLL_SECONDS).done:
                running.extend(submit(1))
                yield from running.popleft().result()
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


def _play_in_worker(pickled: bytes, seed: int, tasks: Sequence[Task]) -> list[Played]:
    wanted = takewhile(lambda _task: not _stop.is_set(), tasks)
    return list(_play_here(_unpickled(pickled), seed, wanted))
