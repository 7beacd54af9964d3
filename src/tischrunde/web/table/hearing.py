"""Puts the players' petitions before the game master, on whichever tab is open."""

from dataclasses import replace

from nicegui import ui

from tischrunde.web.kit import Dialog, button, text
from tischrunde.web.petitions import Petition, petitions_of
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _


class Hearing:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._client = sitting, ui.context.client
        self._petitions = petitions_of(sitting.campaign)
        self._shown: Petition | None = None
        self._dialog: Dialog | None = None
        self._client.on_delete(self._petitions.subscribe(self._show))
        self._show()

    def _show(self) -> None:
        petition = self._petitions.first
        if petition is self._shown and self._dialog and self._dialog.is_open:
            return
        if self._dialog:
            self._dialog.close()
        with self._client:
            self._shown, self._dialog = petition, self._draw(petition) if petition else None

    def _draw(self, petition: Petition) -> Dialog:
        say, settle = self._sitting.say, self._petitions.settle

        def play() -> bool:
            return self._sitting.send(replace(petition.command, overrule=True), petition.moment)

        with Dialog(say(_("{name} asks for an exception", name=petition.name)), say) as dialog:
            text(say(petition.refusal))
        with dialog.footer:
            button(say(_("Leave it")), lambda: settle(petition, lambda: False))
            button(say(_("Do it anyway")), lambda: settle(petition, play), "primary")
        return dialog
