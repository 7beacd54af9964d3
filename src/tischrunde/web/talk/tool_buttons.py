"""A row of buttons for a list of tools that changes with the game."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from tischrunde.web.kit import Button, Keyed, button
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool

Key = tuple[str, int]
"""A label, and which of the tools with that label is meant. Two people can share a name."""


class ToolButtons:
    """A button is redrawn only when its label changes. A tap opens the tool as it is then."""

    def __init__(
        self, session: PageSession, classes: str, before: Callable[[], object] = lambda: None
    ) -> None:
        self._session, self._before = session, before
        self._tools: dict[Key, Tool] = {}
        self._row: Keyed[Key] = Keyed(self._draw, classes)

    def show(self, tools: Iterable[Tool]) -> None:
        self._tools, seen = {}, Counter[str]()
        for tool in tools:
            label = self._session.say(tool.label)
            seen[label] += 1
            self._tools[label, seen[label]] = tool
        self._row.show({key: key for key in self._tools})

    def _draw(self, key: Key) -> Button:
        return button(key[0], partial(self._open, key))

    def _open(self, key: Key) -> None:
        if tool := self._tools.get(key):
            self._before()
            tool.open(self._session)
