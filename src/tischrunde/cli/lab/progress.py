"""A progress bar for long computations, which Ctrl-C can stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TypeAlias

from rich.console import Console
from rich.progress import Progress, ProgressColumn

Advance: TypeAlias = Callable[[int, int], None]
"""Takes how much is done, and the total."""


@contextmanager
def progress_bar(
    *columns: ProgressColumn, total: int | None = None
) -> Iterator[tuple[Advance, Event]]:
    """Yields a function that moves the bar, and an event that Ctrl-C sets."""
    cancel, console = Event(), Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=total)
    handler = signal.signal(signal.SIGINT, lambda _number, _frame: cancel.set())
    try:
        with bar:
            yield (lambda done, total: bar.update(task, completed=done, total=total)), cancel
    finally:
        signal.signal(signal.SIGINT, handler)
