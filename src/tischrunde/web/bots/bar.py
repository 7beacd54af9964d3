"""The row in the action bar that says whether the bots are playing, and pauses them."""

from functools import partial
from pathlib import Path

from tischrunde.i18n import Joined, _
from tischrunde.web.kit import Panel, box, button, stylesheet, text
from tischrunde.web.session import PageSession


class BotBar:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        stylesheet(Path(__file__).with_name("bots.css"))
        self._row: Panel[tuple[str, bool]] = Panel(self._draw, "bot-bar")
        self._row.props["aria-live"] = "polite"
        session.watch(self._show)

    def _show(self) -> None:
        session, bots = self._session, self._session.campaign.bots
        paused = bots.assignments.paused
        wanted = session.view.fight and (paused or session.seat.is_game_master)
        if not (wanted and any(map(bots.temper_of, session.view.figures))):
            self._row.show(None)
            return
        state = _("The bots are paused.") if paused else _("Bots play their sides.")
        note = session.say(Joined((state, bots.pause_reason(session.seat.id)), " "))
        self._row.show((note, paused))

    def _draw(self, state: tuple[str, bool]) -> None:
        session, (note, paused) = self._session, state
        toggle = partial(session.campaign.bots.set_pace, session.seat.id, paused=not paused)
        with box("bot-row bot-paused" if paused else "bot-row"):
            text(note, "grow")
            if session.seat.is_game_master:
                label = _("Let them play") if paused else _("Pause")
                button(session.say(label), partial(session.attempt, toggle), "chip")
