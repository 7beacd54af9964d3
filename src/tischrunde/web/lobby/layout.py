"""The layout that the lobby's pages share."""

from pathlib import Path

from nicegui.element import Element

from tischrunde.campaign import Seat
from tischrunde.i18n import Language, _
from tischrunde.web.kit import StaticHtml, begin_page, box, heading, node, stylesheet, text

STYLE = Path(__file__).with_name("lobby.css")


def lobby_page(say: Language, classes: str = "") -> Element:
    """Begin a page under the project's name, and give the container for the rest."""
    begin_page("Tischrunde", say)
    stylesheet(STYLE)
    with box(f"hall {classes}", "main") as page, box("hall-head", "header"):
        StaticHtml(node("crest", *(node("crest-hex") for _hex in range(3))))
        heading("Tischrunde", 1)
        text(say(_("You tell the story. The table knows the rules.")), "hall-motto")
    return page


def table_path(seat: Seat) -> str:
    return f"/t/{seat.token}"
