"""The `export` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.campaign.storage.archive import write_archive
from tischrunde.cli.campaigns.choosing import CAMPAIGN, find_campaign
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.options import JSON, LANG, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Option
from tischrunde.i18n import Refusal, _
from tischrunde.i18n.file_names import file_name

PARAMETERS = (
    CAMPAIGN,
    Option(
        "--out",
        "FILE",
        _("The archive to write. Default: the campaign's name, in this folder."),
        Path,
    ),
    DATA,
    LANG,
    JSON,
)
EXAMPLE = _('tischrunde export "The Long Road" --out road.zip')


def command(args: Namespace) -> None:
    language = language_of(args.lang)
    path, name = find_campaign(data_folder(args.data), args.campaign)
    target = args.out or Path(file_name(language(name), "zip"))
    if target.exists():
        raise Refusal("exists", "{file} already exists. Name another with --out.", file=str(target))
    write_archive(path, target)
    if args.json:
        print_json({"campaign": path.stem, "name": language(name), "file": str(target)})
    else:
        print_lines(language, _("“{name}” was exported to {file}.", name=name, file=str(target)))
