"""The rules tab: the book and paper for everyone, and house rules for the game master."""

from collections.abc import Callable
from pathlib import Path

from tischrunde.web.book.page import book_part
from tischrunde.web.kit import Panel, box, stylesheet
from tischrunde.web.lab import fields
from tischrunde.web.paper.page import paper_part
from tischrunde.web.rules.editor import editor_part
from tischrunde.web.rules.files import files_part
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Wordable, _, in_context

Part = Callable[[Sitting], None]


def rules_tab(sitting: Sitting) -> None:
    stylesheet(Path(__file__).with_suffix(".css"))
    parts: dict[Part, Wordable] = {book_part: _("Rule book")}
    if sitting.seat.is_game_master:
        parts |= {editor_part: _("House rules"), files_part: _("Files")}
    parts[paper_part] = _("Paper")
    with box("rules-parts"):
        label = in_context("tab", "Rules")
        chosen = fields.chips(sitting.say, label, parts, book_part, lambda: panel.show(chosen()))
    panel: Panel[Part] = Panel(lambda part: part(sitting), "rules")
    panel.show(chosen())
