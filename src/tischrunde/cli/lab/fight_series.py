"""What `simulate` and `compare` share: their parameters, progress bar and exit status."""

from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event

from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn

from tischrunde.cli.lab.progress import Advance, progress_bar
from tischrunde.cli.output import INTERRUPTED, print_error
from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Language, _
from tischrunde.lab.fights.series import check_fights
from tischrunde.lab.fights.simulation import USUAL_FIGHTS, USUAL_SEED, Simulation

SCENARIO = Argument("scenario", "SCENARIO", _("A TOML file with the map and the sides."), Path)
SERIES_OPTIONS = (
    Option("--fights", "N", _("How many fights, at most a million."), int, default=USUAL_FIGHTS),
    Option("--seed", "N", _("The same seed gives the same fights."), int, default=USUAL_SEED),
    Option(
        "--jobs",
        "N",
        _("How many processes share the work. Default: one for each core."),
        int,
        minimum=1,
    ),
)


def fight_progress(
    language: Language, fights: int
) -> AbstractContextManager[tuple[Advance, Event]]:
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
