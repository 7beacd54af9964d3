"""KERR's entry in the registry of screens."""

from collections.abc import Callable
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.web.kerr.bestiary import Bestiary
from tischrunde.web.kerr.builder import Builder
from tischrunde.web.kerr.sheet import Sheet
from tischrunde.web.kit import stylesheet
from tischrunde.web.screens import Screens
from tischrunde.web.sitting import Sitting

STYLE = Path(__file__).with_name("kerr.css")


class KerrScreens:
    def builder(self, sitting: Sitting, done: Callable[[], None]) -> None:
        stylesheet(STYLE)
        Builder(sitting, done)

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None:
        stylesheet(STYLE)
        Sheet(sitting, figure_id)

    def add_creatures(self, sitting: Sitting) -> None:
        stylesheet(STYLE)
        Bestiary(sitting)


SCREENS: Screens = KerrScreens()
