"""KERR, as the rest of the program sees it."""

from functools import partial

from tischrunde.engine import RuleSet
from tischrunde.rulebook.book import read_book
from tischrunde.rulesets.kerr import (
    bot,
    character_file,
    checks,
    creatures,
    describing,
    glance,
    offers,
    sheet,
    skirmish,
    tables,
    turn,
)
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.rulesets.kerr.world import World
from tischrunde.wording import Name


class Kerr:
    id = tables.RULES
    name = Name("KERR", "KERR")
    world_type = World
    figure_type = Figure
    tables_type = tables.Tables

    load_tables = staticmethod(tables.load_tables)
    book = staticmethod(partial(read_book, f"{__package__}", "tischrunde.tabletop"))
    read_character = staticmethod(character_file.read_character)
    read_figures = staticmethod(character_file.read_figures)
    write_character = staticmethod(character_file.write_character)
    left_out_of_file = staticmethod(character_file.left_out)
    creature = staticmethod(creatures.creature_named)
    template = staticmethod(creatures.template)
    update_figures = staticmethod(creatures.UpdateFigures)
    sheet_data = staticmethod(sheet.sheet_data)
    sheet_rows = staticmethod(sheet.sheet_rows)
    skirmish = staticmethod(skirmish.skirmish)
    due = staticmethod(turn.due)
    start_fight = staticmethod(turn.StartFight)
    bot = staticmethod(bot.KerrBot)
    status = staticmethod(glance.status)
    card = staticmethod(glance.card)
    describe = staticmethod(describing.describe)
    to_act = staticmethod(offers.to_act)
    reach = staticmethod(offers.reach)
    table_offers = staticmethod(offers.table_offers)
    offers = staticmethod(offers.offers)
    quick_rolls = staticmethod(checks.attribute_checks)


RULES: RuleSet[World] = Kerr()
