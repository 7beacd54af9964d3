"""The option that says where campaigns are kept."""

from pathlib import Path

from platformdirs import user_data_path

from tischrunde.cli.parser import Option
from tischrunde.i18n import _

DATA = Option("--data", "DIR", _("Where campaigns are kept. Default: your data folder."), Path)


def data_folder(data: Path | None) -> Path:
    return data or user_data_path("tischrunde", appauthor=False)
