"""The `import` command."""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.campaign.storage.archive import name_of, read_archive
from tischrunde.cli.campaigns.data_folder import Data, data_folder
from tischrunde.cli.options import Json, Lang, language_of
from tischrunde.cli.output import print_json, print_line
from tischrunde.i18n import _

EXAMPLE = _("tischrunde import road.zip")


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE"), _("An archive that was exported.")],
    data: Data = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    language = language_of(lang)
    path = read_archive(file, data_folder(data))
    name = name_of(path)
    if as_json:
        print_json({"campaign": path.stem, "name": language(name), "file": str(path)})
    else:
        print_line(language, _("“{name}” was imported. Its players need new links.", name=name))
