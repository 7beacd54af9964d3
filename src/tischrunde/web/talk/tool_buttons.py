"""A row of buttons for a list of tools that changes with the game."""

from collections.abc import Callable, Iterable
from functools import partial

from tischrunde.web.kit import Button, Keyed, button
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


class ToolButtons:
    """A button is redrawn only when its label changes. A tap opens the tool as it is then."""

    def __init__(
        self, session: PageSession, classes: str, before: Callable[[], object] = lambda: None
    ) -> None:
        self._session, self._before = session, before
        self._tools: dict[str, Tool] = {}
        self._row: Keyed[str] = Keyed(self._draw, classes)

    def show(self, tools: Iterable[Tool]) -> None:
        self._tools = {self._session.say(tool.label): tool for tool in tools}
        self._row.show({label: label for label in self._tools})

    def _draw(self, label: str) -> Button:
        return button(label, partial(self._open, label))

    def _open(self, label: str) -> None:
        if tool := self._tools.get(label):
            self._before()
            tool.open(self._session)
