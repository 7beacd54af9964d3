"""The option that says where campaigns are kept."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from tischrunde.i18n import _

Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR"),
    _("Where campaigns are kept. Default: your data folder."),
]


def data_folder(data: Path | None) -> Path:
    return data or user_data_path("tischrunde", appauthor=False)
