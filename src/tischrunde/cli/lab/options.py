"""The parameters that the lab's commands share."""

import os
from pathlib import Path

from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Refusal, _
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, DEFAULT_SEED

SCENARIO = Argument("scenario", "SCENARIO", _("A TOML file with the map and the sides."), Path)
SERIES_OPTIONS = (
    Option("--fights", "N", _("How many fights, at most a million."), int, default=DEFAULT_FIGHTS),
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


def check_csv(path: Path | None) -> None:
    """Refuse a bad file name early, before the long computation."""
    if path and (path.suffix.lower() == ".toml" or not os.path.isdir(path.parent)):  # noqa: PTH112
        raise Refusal(
            "bad-csv-name",
            "The result cannot go to {path}. Name a .csv file in a folder that exists.",
            path=str(path),
        )
