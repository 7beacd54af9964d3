"""The parameters that the lab's commands share."""

import os
from argparse import Namespace
from pathlib import Path

from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Refusal, _
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, DEFAULT_SEED
from tischrunde.lab.fights.stopping import DEFAULT_WITHIN, MAX_FIGHTS, MAX_WITHIN, MIN_WITHIN, Goal

SCENARIO = Argument("scenario", "SCENARIO", _("A TOML file with the map and the sides."), Path)
SERIES_OPTIONS = (
    Option("--fights", "N", _("Play so many fights, at most a million."), int),
    Option(
        "--within",
        "N",
        _("Stop once the result is known to ±N percentage points. --fights is then the most."),
        int,
        minimum=round(100 * MIN_WITHIN),
        maximum=round(100 * MAX_WITHIN),
    ),
    Option("--seed", "N", _("The same seed gives the same fights."), int, default=DEFAULT_SEED),
    Option(
        "--jobs",
        "N",
        _("How many processes share the work. Default: one for each core."),
        int,
        minimum=1,
    ),
)
CSV = Option("--csv", "FILE", _("Also write the result as CSV."), Path)


def goal_of(args: Namespace, *, for_programs: bool) -> Goal:
    """How long to play. Unless told, it stops early, but programs get the count they rely on."""
    within = None if args.within is None else args.within / 100
    if args.fights is not None:
        return Goal(args.fights, within)
    if within is None and for_programs:
        return Goal(DEFAULT_FIGHTS)
    return Goal(MAX_FIGHTS, within or DEFAULT_WITHIN)


def check_csv(path: Path | None) -> None:
    """Refuse a bad file name early, before the long computation."""
    if path and (path.suffix.lower() == ".toml" or not os.path.isdir(path.parent)):  # noqa: PTH112
        raise Refusal(
            "bad-csv-name",
            "The result cannot go to {path}. Name a .csv file in a folder that exists.",
            path=str(path),
        )
