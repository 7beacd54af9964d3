"""Calling a player whose move or answer is due: by the page's title, and a sound or buzz."""

from collections.abc import Hashable
from pathlib import Path

from nicegui import ui
from nicegui.element import Element

from tischrunde.i18n import Language, Localizable, _
from tischrunde.web.table.map_selection import MapSelection

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


class Calls:
    """The title is read by neighbours and kept in the browser's history, so it names nothing."""

    def __init__(self, selection: MapSelection) -> None:
        self._selection, self._session = selection, selection.session
        self._client = ui.context.client
        self._known: set[Hashable] = set()
        """The requests and moves that have been due, also those that an undo may bring back."""
        self._asking: set[str] = set()
        """The actions that were asking this seat before the last change."""
        self._fighting = False
        ui.add_head_html(f"<script>{SCRIPT}</script>")
        self._note_what_is_due()
        self._session.on_change(self._follow)

    def _follow(self) -> None:
        session = self._session
        is_news = self._note_what_is_due()
        # Who has just tapped is looking at the screen.
        if is_news and session.campaign.history.head.seat != session.seat.id:
            _unawaited = self._client.run_javascript("calls.ring()")

    def _note_what_is_due(self) -> bool:
        """Set the title, and say whether anything is due for the first time."""
        selection, view = self._selection, self._session.view
        if self._fighting and not view.fight:
            self._known.clear()  # The next fight has the same moments.
        asked = [request for request in selection.asked if request.own]
        # While a request holds up the fight, `waiting_for` has those who owe the answer.
        answering = {figure for request in asked for figure in request.by}
        due = (set(selection.to_move) & set(selection.waiting_for)) - answering
        moves = {(view.moment, figure) for figure in due} if view.fight else set()
        # A request that is planned anew gets another id, and is still the same question.
        fresh = {request.id for request in asked if request.action not in self._asking}
        is_news = not self._known.issuperset((*fresh, *moves))
        self._known.update(moves, (request.id for request in asked))
        self._asking, self._fighting = {request.action for request in asked}, bool(view.fight)
        if asked:
            self._show(_("Your roll") if asked[0].dice else _("Your decision"))
        else:
            self._show(_("Your turn") if moves else None)
        return is_news

    def _show(self, call: Localizable | None) -> None:
        say = self._session.say
        name = say(self._session.campaign.name)
        title = f"● {say(call)} · {name}" if call else name
        if title != self._client.title:
            with self._client:
                ui.page_title(title)


class CallSwitches(Element, component="call_switches.js"):
    def __init__(self, say: Language) -> None:
        super().__init__()
        self._props["labels"] = {
            "sound": say(_("Play a sound when it is my turn")),
            "buzz": say(_("Buzz when it is my turn")),
        }
