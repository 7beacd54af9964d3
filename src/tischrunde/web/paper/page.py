"""Everything that can be printed."""

from functools import partial
from pathlib import Path

from tischrunde.engine import PARTY, FigureId
from tischrunde.printing.blocks import Document
from tischrunde.printing.papers import PAPERS, Paper
from tischrunde.web.kit import Panel, box, card, heading, stylesheet, text
from tischrunde.web.paper.sending import pdf_button, sheets_of
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Name, _

STYLE = Path(__file__).with_name("paper.css")


def paper_part(sitting: Sitting) -> None:
    say = sitting.say

    def refresh() -> None:
        figures = sitting.view.figures.values()
        party.show({f.id: f.name for f in figures if f.side == PARTY and not f.veiled})

    def present(paper: Paper) -> Document:
        return paper.make(sitting.ruleset, sitting.view.tables)

    stylesheet(STYLE)
    with box("papers"):
        with card("stack paper paper-party"):
            heading(say(_("Character sheets")), 3)
            party = Panel(partial(_draw_party, sitting), "cluster")
        for paper in PAPERS.values():
            with card("stack paper"):
                heading(say(paper.title), 3)
                text(say(paper.about), "muted")
                label = _("Download as {format}", format="PDF")
                name = say(Joined((paper.title, label), ": "))
                pdf_button(sitting, label, partial(present, paper), name)
        sitting.on_change(refresh)
    refresh()


def _draw_party(sitting: Sitting, names: dict[FigureId, Name]) -> None:
    if not names:
        text(sitting.say(_("Once the party has characters, their sheets are here.")), "muted")
    if len(names) > 1:
        pdf_button(sitting, _("The whole party"), partial(sheets_of, sitting, list(names)))
    for figure_id, name in names.items():
        pdf_button(sitting, name, partial(sheets_of, sitting, [figure_id]))
