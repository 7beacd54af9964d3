"""KERR's parts of the pages."""

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rules.combat.deeds import AllowDeed, ProposeDeed
from tischrunde.rulesets.kerr.rules.combat.turn import ComeToBlows
from tischrunde.rulesets.kerr.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.rulesets.kerr.rules.objects.exploring import SpringTrap
from tischrunde.rulesets.kerr.rules.skills.called_checks import CallForCheck, OpposedCheck
from tischrunde.rulesets.kerr.web.bestiary import bestiary
from tischrunde.rulesets.kerr.web.builder.page import builder
from tischrunde.rulesets.kerr.web.magic import panel as magic_panel
from tischrunde.rulesets.kerr.web.sheet import companions, first_aid
from tischrunde.rulesets.kerr.web.sheet.page import Sheet
from tischrunde.rulesets.kerr.web.skills import forms as skills_forms
from tischrunde.rulesets.kerr.web.skills import panel as skills_panel
from tischrunde.rulesets.kerr.web.wares import KerrShop
from tischrunde.web.kit import stylesheet
from tischrunde.web.screens import CheckCommands, Screens
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import STYLE
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.sides import SIDES


def sheet(session: PageSession, figure_id: FigureId) -> None:
    stylesheet(STYLE)
    Sheet(session, figure_id)
    for part in (first_aid, skills_panel, magic_panel, companions):
        part.panel(session, figure_id)


SCREENS = Screens(
    sheet=sheet,
    builder=builder,
    bestiary=bestiary,
    proposals=skills_forms.proposals,
    tools=(*skills_panel.TOOLS, SIDES, *magic_panel.TOOLS, ADD_CREATURES),
    shop=KerrShop(),
    checks=CheckCommands(CallForCheck, OpposedCheck, ProposeDeed, AllowDeed),
    harm=Harm,
    spring_trap=SpringTrap,
    stranger=AddStranger,
    brawl=Brawl,
    come_to_blows=ComeToBlows,
)
