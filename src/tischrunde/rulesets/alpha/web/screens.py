"""Alpha's parts of the pages."""

from collections.abc import Callable
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.rules.called_checks import CallForCheck, OpposedCheck
from tischrunde.rulesets.alpha.rules.combat.deeds import AllowDeed, ProposeDeed
from tischrunde.rulesets.alpha.rules.combat.round import ComeToBlows
from tischrunde.rulesets.alpha.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.rulesets.alpha.rules.objects.exploring import SpringTrap
from tischrunde.rulesets.alpha.web.bestiary import bestiary
from tischrunde.rulesets.alpha.web.builder.page import builder
from tischrunde.rulesets.alpha.web.sheet import spells
from tischrunde.rulesets.alpha.web.sheet.page import Sheet
from tischrunde.rulesets.alpha.web.tools import TOOLS
from tischrunde.rulesets.alpha.web.wares import AlphaShop
from tischrunde.web import sheet
from tischrunde.web.kit import stylesheet
from tischrunde.web.screens import CheckCommands, Screens
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import story

STYLE = Path(__file__).with_name("alpha.css")


def _builder(session: PageSession, done: Callable[[], None], figure: FigureId | None) -> None:
    stylesheet(STYLE)
    builder(session, done, figure)


def _sheet(session: PageSession, figure_id: FigureId) -> None:
    stylesheet(sheet.STYLE)
    stylesheet(STYLE)
    Sheet(session, figure_id)
    spells.panel(session, figure_id)
    story.panel(session, figure_id)


SCREENS = Screens(
    sheet=_sheet,
    builder=_builder,
    bestiary=bestiary,
    tools=TOOLS,
    shop=AlphaShop(),
    checks=CheckCommands(CallForCheck, OpposedCheck, ProposeDeed, AllowDeed),
    harm=Harm,
    spring_trap=SpringTrap,
    stranger=AddStranger,
    brawl=Brawl,
    come_to_blows=ComeToBlows,
)
