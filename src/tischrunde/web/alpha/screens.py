"""Alpha's entry in the registry of screens."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.improvising import AddStranger, Brawl, Harm
from tischrunde.web import sheet
from tischrunde.web.alpha import spells_panel
from tischrunde.web.alpha.bestiary import bestiary
from tischrunde.web.alpha.builder import builder
from tischrunde.web.alpha.sheet import Sheet
from tischrunde.web.alpha.tools import TOOLS
from tischrunde.web.alpha.wares import AlphaLife
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.screens import Life, Screens
from tischrunde.web.sheet import story
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("alpha.css")


class AlphaScreens:
    life: Life = AlphaLife()
    harm, stranger, brawl = Harm, AddStranger, Brawl
    tools: Sequence[Tool] = TOOLS

    def builder(self, sitting: Sitting, done: Callable[[], None], figure: FigureId | None) -> None:
        stylesheet(STYLE)
        builder(sitting, done, figure)

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None:
        stylesheet(sheet.STYLE)
        stylesheet(STYLE)
        Sheet(sitting, figure_id)
        spells_panel.panel(sitting, figure_id)
        story.panel(sitting, figure_id)

    def add_creatures(self, sitting: Sitting) -> None:
        bestiary(sitting)

    def proposals(self, sitting: Sitting) -> Sequence[Question]:
        return ()


SCREENS: Screens = AlphaScreens()
