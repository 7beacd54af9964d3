"""The `import` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.campaign.storage.archive import name_of, read_archive
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.options import JSON, LANG, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Argument
from tischrunde.i18n import _

PARAMETERS = (Argument("file", "FILE", _("An archive that was exported."), Path), DATA, LANG, JSON)
EXAMPLE = _("tischrunde import road.zip")


def command(args: Namespace) -> None:
    language = language_of(args.lang)
    path = read_archive(args.file, data_folder(args.data))
    name = name_of(path)
    if args.json:
        print_json({"campaign": path.stem, "name": language(name), "file": str(path)})
    else:
        print_lines(language, _("“{name}” was imported. Its players need new links.", name=name))
