"""The rules tab: the book and paper for everyone, and house rules for the game master."""

from collections.abc import Callable
from pathlib import Path

from tischrunde.i18n import Localizable, _, in_context
from tischrunde.web.book.page import book_part
from tischrunde.web.kit import Panel, box, stylesheet
from tischrunde.web.lab import fields
from tischrunde.web.paper.page import paper_part
from tischrunde.web.rules.editor import editor_part
from tischrunde.web.rules.files import files_part
from tischrunde.web.session import PageSession

Part = Callable[[PageSession], None]


def rules_tab(session: PageSession) -> None:
    stylesheet(Path(__file__).with_suffix(".css"))
    parts: dict[Part, Localizable] = {book_part: _("Rule book")}
    if session.seat.is_game_master:
        parts |= {editor_part: _("House rules"), files_part: _("Files")}
    parts[paper_part] = _("Paper")
    with box("rules-parts"):
        label = in_context("tab", "Rules")
        chosen = fields.chips(session.say, label, parts, book_part, lambda: panel.show(chosen()))
    panel: Panel[Part] = Panel(lambda part: part(session), "rules")
    panel.show(chosen())
