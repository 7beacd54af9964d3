"""The Alpha test rules, as the rest of the program sees them."""

from functools import partial

from tischrunde.engine import RuleSet
from tischrunde.rulebook.book import read_book
from tischrunde.rulesets.alpha import (
    bot,
    character_file,
    creatures,
    describing,
    glance,
    offers,
    round,
    saves,
    sheet,
    skirmish,
    tables,
)
from tischrunde.rulesets.alpha.figure import Figure
from tischrunde.rulesets.alpha.world import World
from tischrunde.wording import Name


class Alpha:
    id = tables.RULES
    name = Name("Alpha", "Alpha")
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
    due = staticmethod(round.due)
    start_fight = staticmethod(round.StartFight)
    bot = staticmethod(bot.AlphaBot)
    status = staticmethod(glance.status)
    card = staticmethod(glance.card)
    describe = staticmethod(describing.describe)
    to_act = staticmethod(offers.to_act)
    reach = staticmethod(offers.reach)
    table_offers = staticmethod(offers.table_offers)
    offers = staticmethod(offers.offers)
    quick_rolls = staticmethod(saves.quick_rolls)


RULES: RuleSet[World] = Alpha()
