"""KERR, as the rest of the program sees it."""

from typing import TYPE_CHECKING

from tischrunde.engine import RuleSet
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr import skirmish, tables
from tischrunde.rulesets.kerr.bot.giving_up import way_out
from tischrunde.rulesets.kerr.bot.tactics import KerrBot
from tischrunde.rulesets.kerr.rules import checks
from tischrunde.rulesets.kerr.rules.character import character_file, creatures, sheet
from tischrunde.rulesets.kerr.rules.combat import turn
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.offers import menu, status
from tischrunde.rulesets.kerr.rules.world import World

if TYPE_CHECKING:
    from tischrunde.lab.protocol import Lab
    from tischrunde.playtest.protocol import Playtest
    from tischrunde.printing.protocol import Paper
    from tischrunde.web.screens import Screens


class Kerr(RuleSet[World]):
    id = tables.RULES
    package = "tischrunde.rulesets.kerr"
    shared_books = ("tischrunde.tabletop",)
    name = Name("KERR", "KERR")
    world_type = World
    figure_type = Figure
    tables_type = tables.Tables

    read_figures = staticmethod(character_file.read_figures)
    write_character = staticmethod(character_file.write_character)
    values_of = staticmethod(character_file.values_of)
    with_values = staticmethod(character_file.with_values)
    left_out_of_file = staticmethod(character_file.left_out)
    creature = staticmethod(creatures.creature_named)
    template = staticmethod(creatures.template)
    update_figures = staticmethod(creatures.UpdateFigures)
    sheet_data = staticmethod(sheet.sheet_data)
    sheet_rows = staticmethod(sheet.sheet_rows)
    skirmish = staticmethod(skirmish.skirmish)
    due = staticmethod(turn.due)
    start_fight = staticmethod(turn.StartFight)
    bot = staticmethod(KerrBot)
    way_out = staticmethod(way_out)
    card = staticmethod(status.card)
    status = staticmethod(status.status)
    to_act = staticmethod(menu.to_act)
    reach = staticmethod(menu.reach)
    table_offers = staticmethod(menu.table_offers)
    offers = staticmethod(menu.offers)
    quick_rolls = staticmethod(checks.attribute_checks)

    def screens(self) -> "Screens":
        from tischrunde.rulesets.kerr.web.screens import SCREENS

        return SCREENS

    def lab(self) -> "Lab[tables.Tables, Figure]":
        from tischrunde.rulesets.kerr import lab

        return lab

    def playtest(self) -> "Playtest":
        from tischrunde.rulesets.kerr.lab import playtest

        return playtest

    def paper(self) -> "Paper[tables.Tables, Figure]":
        from tischrunde.rulesets.kerr.paper import sheet

        return sheet


RULES = Kerr()
