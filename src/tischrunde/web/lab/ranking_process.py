"""Ranking builds in a process of its own, so that it does not hold the server's GIL.

That process imports this module, which therefore imports no NiceGUI.
"""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from multiprocessing.synchronize import Event as SharedEvent
from threading import Event
from typing import Any

from tischrunde.engine import Figure
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.ranking import Ranking, rank_builds
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import BaseTables

POLL_SECONDS = 0.1
RankingRequest = tuple[str, BaseTables, Decimal | None, Figure | None]
"""The rule set's id, its tables, the budget and the figure to beat."""


def rank_in_subprocess(
    request: RankingRequest, progress: Callable[[int, int], None], cancel: Event
) -> Ranking:
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    answers, sender = context.Pipe(duplex=False)
    process = context.Process(target=_rank, args=(request, sender, stop), daemon=True)
    process.start()
    sender.close()
    try:
        while True:
            if cancel.is_set():
                stop.set()
            match answers.recv() if answers.poll(POLL_SECONDS) else None:
                case Ranking() as ranking:
                    return ranking
                case Refusal() as refusal:
                    raise refusal
                case done, total:
                    progress(done, total)
    finally:
        stop.set()
        answers.close()
        process.join()


def _rank(request: RankingRequest, sender: Any, stop: SharedEvent) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    rules, tables, budget, against = request
    # The pipe breaks when the server has gone, and that ends the work.
    with suppress(BrokenPipeError):
        try:
            ruleset, report = ruleset_named(rules), lambda *step: sender.send(step)
            sender.send(rank_builds(ruleset, tables, budget, against, report, stop.is_set))
        except Refusal as refusal:
            sender.send(refusal)
