"""The row in the action bar that says whether the bots are playing, and pauses them."""

from pathlib import Path

from tischrunde.web.kit import Panel, box, button, stylesheet, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, _


class BotBar:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        stylesheet(Path(__file__).with_name("bots.css"))
        self._row: Panel[tuple[str, bool]] = Panel(self._draw, "bot-bar")
        self._row.props["aria-live"] = "polite"
        self._show()
        sitting.on_change(self._show)

    def _show(self) -> None:
        sitting, crew = self._sitting, self._sitting.campaign.crew
        present = sitting.view.fight and any(map(sitting.campaign.bot_of, sitting.view.figures))
        state = _("The bots are paused.") if crew.paused else _("Bots play their sides.")
        note = sitting.say(Joined((state, sitting.campaign.bot_trouble(sitting.seat.id)), " "))
        wanted = present and (crew.paused or sitting.seat.is_game_master)
        self._row.show((note, crew.paused) if wanted else None)

    def _draw(self, state: tuple[str, bool]) -> None:
        sitting, (note, paused) = self._sitting, state

        def switch() -> None:
            sitting.attempt(lambda: sitting.campaign.pace_bots(sitting.seat.id, paused=not paused))

        with box("bot-row bot-paused" if paused else "bot-row"):
            text(note, "grow")
            if sitting.seat.is_game_master:
                button(sitting.say(_("Let them play") if paused else _("Pause")), switch, "chip")
