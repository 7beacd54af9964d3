"""The description of the place, above the map on a player's phone."""

from tischrunde.i18n import _
from tischrunde.web.kit import Panel, StaticHtml, icon_button, markdown_node, node
from tischrunde.web.session import PageSession
from tischrunde.web.table.log import Log


class Narration:
    """A scene's text on arrival, and then each text that is read aloud.

    It stays until the player closes it or does something, so a follower can read while walking.
    """

    def __init__(self, session: PageSession, log: Log) -> None:
        self._session, self._log = session, log
        self._panel: Panel[str] = Panel(self._draw, "narration phone-only")
        self._commit = session.campaign.history.head.id
        self._current, _words = self._latest()
        self._told = {self._current, session.view.shown}
        session.on_change(self._show)

    def _latest(self) -> tuple[str | None, str]:
        """A key for the latest description in this scene, and its text."""
        say, scene = self._session.say, self._session.view.scene
        for entry in reversed(self._log.entries):
            if (line := entry.lines[0]).heading:
                break
            if line.read_aloud:
                return entry.id, say(line.text or "")
        return (scene.id, say(scene.text or "")) if scene else (None, "")

    def _show(self) -> None:
        session, head = self._session, self._session.campaign.history.head
        acted = head.id != self._commit and head.seat == session.seat.id
        key, words = self._latest()
        if key not in self._told:
            self._panel.show(words if words and session.view.has_map else None)
        elif acted or key != self._current:
            self._panel.show(None)
        self._told.add(key)
        self._commit, self._current = head.id, key

    def _draw(self, words: str) -> None:
        StaticHtml(node("narration-words scrolls", markdown_node(words), tag="div"))
        close = self._session.say(_("Hide the text"))
        icon_button("close", close, lambda: self._panel.show(None), "bare")
