"""The screens that differ by rule set. This is the only way from shared pages to them."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Protocol

from tischrunde.engine import FigureId
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool


class Screens(Protocol):
    """Each draws into the container that is open, and keeps itself current."""

    tools: Sequence[Tool]

    def builder(self, sitting: Sitting, done: Callable[[], None]) -> None:
        """Make a new character, and call `done` once it is at the table."""

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None: ...

    def add_creatures(self, sitting: Sitting) -> None: ...


def screens_for(ruleset_id: str) -> Screens:
    screens: Screens = import_module(f"{__package__}.{ruleset_id}.screens").SCREENS
    return screens
