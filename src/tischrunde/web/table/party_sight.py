"""The game master's switch between their own map and the one that the players see."""

from collections.abc import Callable

from tischrunde.engine import ONLOOKER, World
from tischrunde.i18n import _, in_context
from tischrunde.web.kit import Panel, button, node
from tischrunde.web.session import PageSession


class PartySight:
    """A pill over the map, wherever there is fog."""

    def __init__(self, session: PageSession, on_switch: Callable[[], None]) -> None:
        self._session, self._on_switch = session, on_switch
        self._looking_at: str | None = None
        """The scene that is looked at through the party's eyes."""
        self._pill: Panel[tuple[bool, bool]] = Panel(self._draw, "party-sight")

    @property
    def is_on(self) -> bool:
        return self._looking_at is not None

    def refresh(self) -> World:
        """Update the pill, and give the view to draw."""
        view, scene = self._session.view, self._session.view.scene
        if not (scene and scene.board and scene.fog and self._session.seat.is_game_master):
            self._looking_at = None
            self._pill.show(None)
            return view
        if self._looking_at != scene.id:
            self._looking_at = None
        self._pill.show((scene.dark, self.is_on))
        return view.seen_by(ONLOOKER) if self.is_on else view

    def _draw(self, state: tuple[bool, bool]) -> None:
        say, (dark, looking) = self._session.say, state
        if looking:
            title, offer = _("The party’s sight"), _("show everything")
        else:
            title = in_context("pill", "Dark") if dark else in_context("pill", "Fog")
            offer = _("show the party’s sight")
        words = node("", node("", say(title), tag="b"), f" · {say(offer)}")
        button(words, self._switch, pressed=looking)

    def _switch(self) -> None:
        self._looking_at = None if self.is_on else self._session.view.shown
        self._on_switch()
