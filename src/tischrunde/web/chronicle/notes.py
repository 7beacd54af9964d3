"""A seat's private notes. The browser keeps each edit until the server has confirmed it."""

import json
from functools import partial
from pathlib import Path

from nicegui import ui
from nicegui.element import Element
from nicegui.events import GenericEventArguments

from tischrunde.campaign.journal.journal import MAX_NOTES_LENGTH
from tischrunde.i18n import Refusal, _
from tischrunde.web.kit.sources import source_of
from tischrunde.web.session import PageSession

SYNC_SECONDS = 2
EDITED = "notes"
OUTBOX = Path(__file__).with_name("notes_outbox.js")
STATUSES = {
    "saved": _("Saved as you type."),
    "saving": _("Saving …"),
    "waiting": _("Not saved yet. This device keeps it, and sends it once the table is back."),
    "atRisk": _("Not saved, and this browser cannot keep it. Copy the text before you leave."),
    "tooLong": _("Not saved: {most} characters are the most. Shorten it.", most=MAX_NOTES_LENGTH),
}


def receive_notes(session: PageSession) -> None:
    """Accept edits from the browser, also while the notes are hidden. Call once per page."""
    options = json.dumps({"seat": session.seat.id, "event": EDITED, "longest": MAX_NOTES_LENGTH})
    ui.add_body_html(f"<script>({source_of(OUTBOX)})({options})</script>")
    ui.on(EDITED, partial(_save, session))


def _save(session: PageSession, edited: GenericEventArguments) -> None:
    match edited.args:
        case {"ticket": int(ticket), "base": str(base), "text": str(text)}:
            try:
                saved = session.campaign.journal.write_notes(session.seat.id, text, base)
            except Refusal as refusal:
                _call_outbox("refused", ticket, session.say(refusal))
            else:
                _call_outbox("confirmed", ticket, saved)


def _call_outbox(method: str, *arguments: object) -> None:
    _unawaited = ui.run_javascript(f"notesOutbox.{method}(...{json.dumps(arguments)})")


class Notes(Element, component="notes_field.js"):
    def __init__(self, session: PageSession) -> None:
        super().__init__()
        self._session, say = session, session.say
        self._saved = session.campaign.journal.notes(session.seat.id)
        self._props.update(
            saved=self._saved,
            label=say(_("Notes")),
            hint=say(_("Names, clues, debts. Only you can read this.")),
            statuses={key: say(words) for key, words in STATUSES.items()},
        )
        ui.timer(SYNC_SECONDS, self._follow_other_devices)

    def _follow_other_devices(self) -> None:
        try:
            stored = self._session.campaign.journal.notes(self._session.seat.id)
        except Refusal:  # The seat has been withdrawn.
            return
        if stored != self._saved:
            self._saved = stored
            _call_outbox("changedElsewhere", stored)
