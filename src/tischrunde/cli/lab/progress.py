"""A progress bar for long computations, which Ctrl-C can stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TypeAlias

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Column

from tischrunde.cli.output import INTERRUPTED, print_error
from tischrunde.i18n import Language, Localizable, _
from tischrunde.i18n.terminal import without_controls
from tischrunde.lab.fights.reports import describe_stop
from tischrunde.lab.fights.simulation import Simulation

Controls: TypeAlias = tuple[Callable[..., None], Event]
"""A function that takes `done`, an optional `total` and words, and an event that Ctrl-C sets."""


@contextmanager
def progress_bar(*columns: ProgressColumn, total: int | None = None) -> Iterator[Controls]:
    cancel, console = Event(), Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=total)

    def advance(done: int, total: int | None = None, words: str | None = None) -> None:
        bar.update(task, completed=done, total=total, description=words)

    handler = signal.signal(signal.SIGINT, lambda _number, _frame: cancel.set())
    try:
        with bar:
            yield advance, cancel
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def fight_progress(language: Language) -> Iterator[Controls]:
    """A bar that counts fights, after the estimate so far."""

    def report(done: int, total: int, estimate: Localizable) -> None:
        advance(done, total, without_controls(language(estimate)))

    words = TextColumn("{task.description}", markup=False, table_column=Column())
    columns = BarColumn(10), TextColumn(language(_("Fights"))), MofNCompleteColumn()
    with progress_bar(words, *columns, TimeRemainingColumn()) as (advance, cancel):
        yield report, cancel


def exit_status(language: Language, result: Simulation) -> int:
    if result.complete:
        return 0
    print_error(language, describe_stop(result.fights, result.wanted, result.within))
    return INTERRUPTED
