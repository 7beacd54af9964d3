"""The page that offers every printable document."""

from functools import partial
from pathlib import Path

from tischrunde.engine import PARTY, FigureId
from tischrunde.i18n import Joined, Name, _
from tischrunde.printing.blocks import Document
from tischrunde.printing.papers import PAPERS, Printable
from tischrunde.printing.protocol import HasPaper
from tischrunde.web.kit import Panel, box, card, heading, stylesheet, text
from tischrunde.web.paper.download import pdf_button, sheets_of
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("paper.css")


def paper_part(session: PageSession) -> None:
    say = session.say

    def present(paper: Printable) -> Document:
        return paper.make(session.ruleset, session.view.tables)

    stylesheet(STYLE)
    with box("papers"):
        if isinstance(session.ruleset, HasPaper):
            _party_card(session)
        for paper in (each for each in PAPERS.values() if each.available(session.ruleset)):
            with card("stack paper"):
                heading(say(paper.title), 3)
                text(say(paper.about), "muted")
                label = _("Download as {format}", format="PDF")
                name = say(Joined((paper.title, label), ": "))
                pdf_button(session, label, partial(present, paper), name)


def _party_card(session: PageSession) -> None:
    def refresh() -> None:
        figures = session.view.figures.values()
        party.show({f.id: f.name for f in figures if f.side == PARTY and not f.veiled})

    with card("stack paper paper-party"):
        heading(session.say(_("Character sheets")), 3)
        party = Panel(partial(_draw_party, session), "cluster")
    session.watch(refresh)


def _draw_party(session: PageSession, names: dict[FigureId, Name]) -> None:
    if not names:
        text(session.say(_("Once the party has characters, their sheets are here.")), "muted")
    if len(names) > 1:
        pdf_button(session, _("The whole party"), partial(sheets_of, session, list(names)))
    for figure_id, name in names.items():
        pdf_button(session, name, partial(sheets_of, session, [figure_id]))
