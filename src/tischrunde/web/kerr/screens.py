"""KERR's entry in the registry of screens."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.web.kerr import (
    companions_panel,
    fight_tools,
    life_healing,
    magic_panel,
    skills_panel,
)
from tischrunde.web.kerr.bestiary import Bestiary
from tischrunde.web.kerr.builder import Builder
from tischrunde.web.kerr.life_wares import KerrLife
from tischrunde.web.kerr.sheet import Sheet
from tischrunde.web.kit import stylesheet
from tischrunde.web.screens import Life, Screens
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("kerr.css")


PANELS = (life_healing, skills_panel, magic_panel, companions_panel)


class KerrScreens:
    life: Life = KerrLife()
    tools: Sequence[Tool] = (
        *skills_panel.TOOLS,
        *fight_tools.TOOLS,
        *magic_panel.TOOLS,
        *companions_panel.TOOLS,
    )

    def builder(self, sitting: Sitting, done: Callable[[], None]) -> None:
        stylesheet(STYLE)
        Builder(sitting, done)

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None:
        stylesheet(STYLE)
        Sheet(sitting, figure_id)
        for part in PANELS:
            part.panel(sitting, figure_id)

    def add_creatures(self, sitting: Sitting) -> None:
        stylesheet(STYLE)
        Bestiary(sitting)


SCREENS: Screens = KerrScreens()
