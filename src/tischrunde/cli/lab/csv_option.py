"""The `--csv` option of the lab's commands."""

import os
from pathlib import Path

from tischrunde.cli.parser import Option
from tischrunde.i18n import Refusal, _

CSV = Option("--csv", "FILE", _("Also write the result as CSV."), Path)


def check_csv(path: Path | None) -> None:
    """Refuse a bad file name early, before the long computation."""
    if path and (path.suffix.lower() == ".toml" or not os.path.isdir(path.parent)):  # noqa: PTH112
        raise Refusal(
            "bad-csv-name",
            "The result cannot go to {path}. Name a .csv file in a folder that exists.",
            path=str(path),
        )
