"""The game master's own note in the form of a row."""

from collections.abc import Callable

from nicegui import ui

from tischrunde.engine.validation import check_length
from tischrunde.i18n import _
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH
from tischrunde.web.kit import box, text
from tischrunde.web.notes.box import note_box
from tischrunde.web.session import PageSession

NEVER_SHOWN = _("No player ever sees this, even once they know the row.")


def stored_note(session: PageSession, path: str) -> None:
    """The note of an existing row, which saves itself."""
    with box("rule-field rule-field-wide"):
        note_box(session, path)
        text(session.say(NEVER_SHOWN), "muted")


def new_note(session: PageSession, start: str) -> Callable[[], str]:
    """The field for a new row's note. Returns the function that reads it, or refuses it."""

    def read() -> str:
        check_length(MAX_NOTE_LENGTH, typed := str(field.value or "").strip())
        return typed

    with box("rule-field rule-field-wide rule-secret"):
        field = ui.textarea(session.say(_("Secret note, only for you")), value=start)
        field.props["autogrow"] = True
        text(session.say(NEVER_SHOWN), "muted")
    return read
