"""The argument that names a campaign, and finding its file."""

from pathlib import Path

from tischrunde.campaign.storage.archive import name_of
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.cli.parser import Argument
from tischrunde.i18n import Joined, Name, Refusal, _
from tischrunde.i18n.listing import without_litter

CAMPAIGN = Argument(
    "campaign",
    "CAMPAIGN",
    _("The campaign's name or key. Not needed if there is only one."),
    required=False,
)


def find_campaign(folder: Path, wanted: str | None) -> tuple[Path, Name]:
    """The campaign's file and name. Unreadable files count, so that no other is taken for one."""
    names, unreadable = {}, {}
    for path in without_litter(folder.glob(f"*{SUFFIX}")):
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
