"""A progress bar for long computations, which Ctrl-C can stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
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

from tischrunde.cli.output import INTERRUPTED, print_error
from tischrunde.i18n import Language, _
from tischrunde.lab.fights.series import check_fights
from tischrunde.lab.fights.simulation import Simulation

Controls: TypeAlias = tuple[Callable[..., None], Event]
"""A function that moves the bar to `done` of an optional `total`, and an event that Ctrl-C sets."""


@contextmanager
def progress_bar(*columns: ProgressColumn, total: int | None = None) -> Iterator[Controls]:
    cancel, console = Event(), Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=total)
    handler = signal.signal(signal.SIGINT, lambda _number, _frame: cancel.set())
    try:
        with bar:
            yield (lambda done, total=None: bar.update(task, completed=done, total=total)), cancel
    finally:
        signal.signal(signal.SIGINT, handler)


def fight_progress(language: Language, fights: int) -> AbstractContextManager[Controls]:
    check_fights(fights)
    columns = TextColumn(language(_("Fights"))), BarColumn(), MofNCompleteColumn()
    return progress_bar(*columns, TimeRemainingColumn(), total=fights)


def exit_status(language: Language, result: Simulation) -> int:
    if result.complete:
        return 0
    print_error(
        language,
        _("Stopped after {done} of {wanted} fights.", done=result.fights, wanted=result.wanted),
    )
    return INTERRUPTED
