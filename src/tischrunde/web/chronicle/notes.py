"""A seat's private notes, saved while they are typed."""

from nicegui import ui

from tischrunde.web.kit import text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, _

SYNC_SECONDS = 2


class Notes:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, say = sitting, sitting.say
        self._saved = sitting.campaign.notes(sitting.seat.id)
        hint = say(_("Names, clues, debts. Only you can read this."))
        self._field = ui.textarea(value=self._saved, placeholder=hint, on_change=self._save)
        self._field.props.update({"aria-label": say(_("Notes")), "rows": 9, "debounce": 400})
        self._state = text(say(_("Saved as you type.")), "muted")
        self._state.props["aria-live"] = "polite"
        ui.timer(SYNC_SECONDS, self._follow_other_devices)

    def _save(self) -> None:
        sitting, typed = self._sitting, self._field.value or ""
        try:
            if typed != self._saved:
                sitting.campaign.write_notes(sitting.seat.id, typed)
        except Refusal as refusal:
            self._state.classes(replace="tone-bad").set_text(sitting.say(refusal))
        else:
            self._saved = typed
            self._state.classes(replace="muted").set_text(sitting.say(_("Saved as you type.")))

    def _follow_other_devices(self) -> None:
        try:
            stored = self._sitting.campaign.notes(self._sitting.seat.id)
        except Refusal:  # The seat has been withdrawn.
            return
        if stored != self._saved:
            self._saved = stored
            self._field.set_value(stored)
