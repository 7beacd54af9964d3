"""KERR's entry in the registry of screens."""

from collections.abc import Callable, Sequence

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.improvising import AddStranger, Brawl, Harm
from tischrunde.web.kerr import (
    companions_panel,
    fight_tools,
    life_healing,
    magic_panel,
    skills_forms,
    skills_panel,
)
from tischrunde.web.kerr.bestiary import bestiary
from tischrunde.web.kerr.builder import builder
from tischrunde.web.kerr.life_wares import KerrLife
from tischrunde.web.kerr.sheet import Sheet
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.screens import Life, Screens
from tischrunde.web.sheet import STYLE
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool

PANELS = (life_healing, skills_panel, magic_panel, companions_panel)


class KerrScreens:
    life: Life = KerrLife()
    harm, stranger, brawl = Harm, AddStranger, Brawl
    tools: Sequence[Tool] = (
        *skills_panel.TOOLS,
        *fight_tools.TOOLS,
        *magic_panel.TOOLS,
        ADD_CREATURES,
    )

    def builder(self, sitting: Sitting, done: Callable[[], None], figure: FigureId | None) -> None:
        builder(sitting, done, figure)

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None:
        stylesheet(STYLE)
        Sheet(sitting, figure_id)
        for part in PANELS:
            part.panel(sitting, figure_id)

    def add_creatures(self, sitting: Sitting) -> None:
        bestiary(sitting)

    def proposals(self, sitting: Sitting) -> Sequence[Question]:
        return list(skills_forms.proposals(sitting))


SCREENS: Screens = KerrScreens()
