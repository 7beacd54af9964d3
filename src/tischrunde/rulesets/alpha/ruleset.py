"""The Alpha test rules, as the rest of the program sees them."""

from typing import TYPE_CHECKING

from tischrunde.engine import RuleSet
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha import skirmish, tables
from tischrunde.rulesets.alpha.bot import giving_up, tactics
from tischrunde.rulesets.alpha.rules import saves
from tischrunde.rulesets.alpha.rules.character import character_file, creatures, sheet
from tischrunde.rulesets.alpha.rules.combat import round
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.offers import menu, status
from tischrunde.rulesets.alpha.rules.world import World

if TYPE_CHECKING:
    from tischrunde.lab.protocol import Lab
    from tischrunde.playtest.protocol import Playtest
    from tischrunde.printing.protocol import Paper
    from tischrunde.web.screens import Screens


class Alpha(RuleSet[World]):
    id = tables.RULES
    package = "tischrunde.rulesets.alpha"
    shared_books = ("tischrunde.tabletop",)
    name = Name("Alpha", "Alpha")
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
    due = staticmethod(round.due)
    start_fight = staticmethod(round.StartFight)
    bot = staticmethod(tactics.AlphaBot)
    way_out = staticmethod(giving_up.way_out)
    card = staticmethod(status.card)
    fight_duration = staticmethod(status.fight_duration)
    status = staticmethod(status.status)
    to_act = staticmethod(menu.to_act)
    reach = staticmethod(menu.reach)
    table_offers = staticmethod(menu.table_offers)
    offers = staticmethod(menu.offers)
    quick_rolls = staticmethod(saves.quick_rolls)

    def screens(self) -> "Screens":
        from tischrunde.rulesets.alpha.web.screens import SCREENS

        return SCREENS

    def lab(self) -> "Lab[tables.Tables, Figure]":
        from tischrunde.rulesets.alpha import lab

        return lab

    def playtest(self) -> "Playtest":
        from tischrunde.rulesets.alpha.lab import playtest

        return playtest

    def paper(self) -> "Paper[tables.Tables, Figure]":
        from tischrunde.rulesets.alpha.paper import sheet

        return sheet


RULES = Alpha()
