"""Alpha figures between fights, with dice that show what the test says."""

from tests.arena import BaseArena, with_rulings
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha.rules.character.derived import equipped
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import load_tables

TABLES = load_tables()


def character(tables=TABLES, name="A", **values):
    """Unless told otherwise: a fighter of level 1 with 8 hit points and 10 in every attribute."""
    usual = {"health": 8, "max_health": 8, "character_class": "fighter"}
    return equipped(tables, Figure(name=Name(name, name), **usual | values))


class Camp(BaseArena):
    world_type, fighter = World, staticmethod(character)

    def __init__(self, drawing="A B", **settings):
        super().__init__(drawing, start=False, **settings)

    def tables_with(self, **rulings):
        return with_rulings(TABLES, **rulings)

    def due(self, world, occupied):
        return None
