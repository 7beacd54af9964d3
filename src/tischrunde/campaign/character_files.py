"""Downloading and uploading a character's file, with its companions and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.pictures import uploads as pictures
from tischrunde.engine import Figure, FigureId, evolve
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Location, Row, parse_toml
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.adventures.house_rules import keys_in
from tischrunde.tabletop.figures.roster import MAX_COMPANIONS, AddCharacter
from tischrunde.tabletop.map.pictures import TOKEN


@dataclass(frozen=True)
class Download:
    content: str
    notice: Localizable | None
    """What the file lacks, and what another table needs for it."""


def download(campaign: Campaign, seat: str, figure_id: FigureId) -> Download:
    """A character's file. It is made from the seat's view, so that it holds no secret."""
    view, ruleset = campaign.view(seat), campaign.ruleset
    figure = view.figure(figure_id)
    companions = [other for other in view.figures.values() if other.master == figure_id]
    left: list[Localizable] = [*companions[MAX_COMPANIONS:]]
    # In a fight, a view has unlisted stand-ins for the secret traits that a figure feels.
    listed = [
        key for key in mechanisms_of(view.tables).traits if view.tables.is_listed(f"traits.{key}")
    ]
    included = tuple(f.with_traits_among(listed) for f in (figure, *companions[:MAX_COMPANIONS]))

    def written(portraits: Mapping[str, bytes]) -> str:
        return ruleset.write_character(included[0], view.tables, included[1:], portraits)

    portraits: dict[str, bytes] = {}
    for one in included:
        lost = list(ruleset.left_out_of_file(one))
        if one.portrait and (picture := pictures.picture_for(campaign, seat, one.portrait)):
            more = portraits | {one.portrait: picture.content()}
            if len(written(more).encode()) <= MAX_FILE_BYTES:
                portraits = more
            else:
                lost.append(_("the picture"))
        if lost:
            left.append(Joined((one, " (", Joined(lost), ")"), ""))
    needed = Joined(_added_rows(included, view.tables, ruleset.load_tables()))
    notice = (
        _("Not in the file: {things}.", things=Joined(left)) if left else None,
        _("Another table needs your house rules for: {rows}.", rows=needed) if needed else None,
    )
    return Download(written(portraits), Joined(notice, " ") or None)


def _added_rows(
    figures: tuple[Figure, ...], tables: BaseTables, built_in: BaseTables
) -> Iterator[Row]:
    """The rows that the figures name and that only a house rule has."""
    named = {key for figure in figures for key in keys_in(figure)}
    usual = built_in.by_table()
    for table, rows in tables.by_table().items():
        if table not in ("creatures", "articles"):
            yield from (
                row for key, row in rows.items() if key in named and key not in usual[table]
            )


def upload(campaign: Campaign, seat: str, data: bytes, source: str) -> AddCharacter[Figure]:
    """Save the file's pictures, and return the command that adds its figures."""
    view, document = campaign.view(seat), parse_toml(data, source)
    figures, uploads = [], []
    try:
        with_pictures = campaign.ruleset.read_figures(document, view.tables, source)
    except Refusal as refusal:
        if refusal.code != "unknown_name":
            raise
        raise Refusal(
            refusal.code,
            "{problem} If a house rule added it, the game master has to load that one first.",
            problem=refusal.text,
        ) from None
    with Location(source).prefix_refusals():
        for figure, picture in with_pictures[: MAX_COMPANIONS + 2]:
            if picture:
                uploads.append(pictures.prepare_once(picture, TOKEN))
            figures.append(evolve(figure, portrait=uploads[-1].id if picture else None))
        overrule = campaign.seats[seat].is_game_master
        command = AddCharacter(figures[0], tuple(figures[1:]), overrule=overrule)
        command.check(view)
    for portrait in uploads:
        pictures.save_picture(campaign, portrait)
    return command
