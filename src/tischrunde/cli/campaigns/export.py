"""The `export` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.campaign.storage.archive import name_of, write_archive
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.options import JSON, LANG, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Joined, Name, Refusal, _
from tischrunde.i18n.file_names import file_name

PARAMETERS = (
    Argument(
        "campaign",
        "CAMPAIGN",
        _("The campaign's name or key. Not needed if there is only one."),
        required=False,
    ),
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
    path, name = _find_campaign(data_folder(args.data), args.campaign)
    target = args.out or Path(file_name(language(name), "zip"))
    if target.exists():
        raise Refusal("exists", "{file} already exists. Name another with --out.", file=str(target))
    write_archive(path, target)
    if args.json:
        print_json({"campaign": path.stem, "name": language(name), "file": str(target)})
    else:
        print_lines(language, _("“{name}” was exported to {file}.", name=name, file=str(target)))


def _find_campaign(folder: Path, wanted: str | None) -> tuple[Path, Name]:
    """The campaign's file and name. Unreadable files count, so that no other is taken for one."""
    names, unreadable = {}, {}
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            names[path] = name_of(path)
        except Refusal as refusal:
            names[path], unreadable[path] = Name(path.name, path.name), refusal
    if not names:
        raise Refusal(
            "no-campaign",
            "There is no readable campaign in {folder}. Name the data folder with --data.",
            folder=str(folder),
        )
    matches = [
        (path, name)
        for path, name in names.items()
        if wanted is None or wanted.casefold() in map(str.casefold, (path.stem, name.de, name.en))
    ]
    if len(matches) != 1:
        known = (Joined((path.stem, name), ": ") for path, name in matches or names.items())
        raise Refusal(
            "which-campaign",
            "Say which campaign, by its key or its name: {known}",
            known=Joined(known, "; "),
        )
    path, name = matches[0]
    if reason := unreadable.get(path):
        raise Refusal(
            reason.code, "{file} could not be opened: {reason}", file=str(path), reason=reason
        )
    return path, name
