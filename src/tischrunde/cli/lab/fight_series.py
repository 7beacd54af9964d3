"""What `simulate` and `compare` share: their options, the progress bar and Ctrl-C."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from tischrunde.cli.dispatch import INTERRUPTED
from tischrunde.cli.output import print_error
from tischrunde.i18n import Language, Refusal, _
from tischrunde.lab.fights.series import check_fights
from tischrunde.lab.fights.simulation import Simulation

ScenarioFile = Annotated[
    Path, typer.Argument(metavar="SCENARIO"), _("A TOML file with the map and the sides.")
]
Fights = Annotated[int, typer.Option(metavar="N"), _("How many fights, at most a million.")]
Seed = Annotated[int, typer.Option(metavar="N"), _("The same seed gives the same fights.")]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1),
    _("How many processes share the work. Default: one for each core."),
]
CsvFile = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE"), _("Also write the result as CSV.")
]


def check_csv(path: Path | None) -> None:
    """Before the work, which a slip in the name should not cost."""
    if path and (path.suffix.lower() == ".toml" or not os.path.isdir(path.parent)):  # noqa: PTH112
        raise Refusal(
            "bad-csv-name",
            "The result cannot go to {path}. Name a .csv file in a folder that exists.",
            path=str(path),
        )


@contextmanager
def watched(
    language: Language, fights: int
) -> Iterator[tuple[Callable[[int], None], threading.Event]]:
    """Gives a function that moves the bar, and an event that Ctrl-C sets."""
    check_fights(fights)
    cancel, console = threading.Event(), Console(stderr=True)
    columns = TextColumn(language(_("Fights"))), BarColumn(), MofNCompleteColumn()
    bar = Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=fights)
    handler = signal.signal(signal.SIGINT, lambda _number, _frame: cancel.set())
    try:
        with bar:
            yield (lambda done: bar.update(task, completed=done)), cancel
    finally:
        signal.signal(signal.SIGINT, handler)


def exit_status(language: Language, result: Simulation) -> int:
    if result.complete:
        return 0
    print_error(
        language,
        _("Stopped after {done} of {wanted} fights.", done=result.fights, wanted=result.wanted),
    )
    return INTERRUPTED
