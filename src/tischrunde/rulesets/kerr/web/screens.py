"""KERR's entry in the registry of screens."""

from collections.abc import Callable, Sequence

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.rulesets.kerr.web import fight_tools
from tischrunde.rulesets.kerr.web.bestiary import bestiary
from tischrunde.rulesets.kerr.web.builder.page import builder
from tischrunde.rulesets.kerr.web.magic import panel as magic_panel
from tischrunde.rulesets.kerr.web.sheet import companions, first_aid
from tischrunde.rulesets.kerr.web.sheet.page import Sheet
from tischrunde.rulesets.kerr.web.skills import forms as skills_forms
from tischrunde.rulesets.kerr.web.skills import panel as skills_panel
from tischrunde.rulesets.kerr.web.wares import KerrLife
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.screens import Life, Screens
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import STYLE
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.tools import Tool

PANELS = (first_aid, skills_panel, magic_panel, companions)


class KerrScreens:
    life: Life = KerrLife()
    harm, stranger, brawl = Harm, AddStranger, Brawl
    tools: Sequence[Tool] = (
        *skills_panel.TOOLS,
        *fight_tools.TOOLS,
        *magic_panel.TOOLS,
        ADD_CREATURES,
    )

    def builder(
        self, session: PageSession, done: Callable[[], None], figure: FigureId | None
    ) -> None:
        builder(session, done, figure)

    def sheet(self, session: PageSession, figure_id: FigureId) -> None:
        stylesheet(STYLE)
        Sheet(session, figure_id)
        for part in PANELS:
            part.panel(session, figure_id)

    def add_creatures(self, session: PageSession) -> None:
        bestiary(session)

    def proposals(self, session: PageSession) -> Sequence[Question]:
        return list(skills_forms.proposals(session))


SCREENS: Screens = KerrScreens()
