"""Alpha's entry in the registry of screens."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.rulesets.alpha.web.bestiary import bestiary
from tischrunde.rulesets.alpha.web.builder.page import builder
from tischrunde.rulesets.alpha.web.sheet import spells
from tischrunde.rulesets.alpha.web.sheet.page import Sheet
from tischrunde.rulesets.alpha.web.tools import TOOLS
from tischrunde.rulesets.alpha.web.wares import AlphaLife
from tischrunde.web import sheet
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.screens import Life, Screens
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import story
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("alpha.css")


class AlphaScreens:
    life: Life = AlphaLife()
    harm, stranger, brawl = Harm, AddStranger, Brawl
    tools: Sequence[Tool] = TOOLS

    def builder(
        self, session: PageSession, done: Callable[[], None], figure: FigureId | None
    ) -> None:
        stylesheet(STYLE)
        builder(session, done, figure)

    def sheet(self, session: PageSession, figure_id: FigureId) -> None:
        stylesheet(sheet.STYLE)
        stylesheet(STYLE)
        Sheet(session, figure_id)
        spells.panel(session, figure_id)
        story.panel(session, figure_id)

    def add_creatures(self, session: PageSession) -> None:
        bestiary(session)

    def proposals(self, session: PageSession) -> Sequence[Question]:
        return ()


SCREENS: Screens = AlphaScreens()
