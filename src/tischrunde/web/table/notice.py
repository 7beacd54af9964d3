"""The bar under a tab that hides the table: the seat's request, and then what came of it."""

from tischrunde.i18n import _
from tischrunde.web.chronicle.notes import receive_notes
from tischrunde.web.chronicle.notifications import Notifications
from tischrunde.web.exploring.incidents import IncidentRows
from tischrunde.web.kit import Node, Panel, StaticHtml, box, icon_button
from tischrunde.web.table.actions.requests import Requests
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection


class RequestBar:
    def __init__(self, selection: MapSelection, log: Log) -> None:
        self._selection, self._log, self._session = selection, log, selection.session
        self._table_hidden = False
        self._commit = self._session.campaign.history.head.id
        self._was_asked = False
        with box("notice", "section", label=self._session.say(_("Your rolls"))):
            self._result: Panel[Node] = Panel(self._draw_result, "notice-result")
            self._requests = Requests(selection)
            self._incidents = IncidentRows(self._session)
        self._result.props["aria-live"] = "polite"
        selection.watch(self._show)
        Notifications(self._session)
        receive_notes(self._session)

    def set_table_hidden(self, table_hidden: bool) -> None:
        """Say whether the open tab hides the action bar and the log."""
        if table_hidden != self._table_hidden:
            self._table_hidden = table_hidden
            self._result.show(None)
            self._show()

    def _show(self) -> None:
        head, asked = self._session.campaign.history.head, self._selection.request is not None
        if head.id != self._commit:
            answered = any(step.answer is not None for step in head.steps)
            own = head.seat == self._session.seat.id
            if self._table_hidden and answered and (own or (self._was_asked and not asked)):
                self._result.show(self._log.newest)
            elif own or asked or head.redo is not None:
                self._result.show(None)
        self._commit, self._was_asked = head.id, asked
        self._incidents.show(wanted=self._table_hidden and self._session.seat.is_game_master)
        if self._table_hidden and asked:
            self._requests.show()
        else:
            self._requests.clear()

    def _draw_result(self, card: Node) -> None:
        StaticHtml(card)
        close = self._session.say(_("Hide the result"))
        icon_button("close", close, lambda: self._result.show(None), "bare")
