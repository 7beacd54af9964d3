"""A KERR fight on a map drawn as text, with dice that show what the test says.

arena = Arena("A b", A=dict(weapon="sword"), b=dict(armour="leather"))
arena.do(Attack("A", "b"), dice=[10, 7])
assert arena.lost("b") == 5
"""

from tests.arena import BaseArena, with_rulings
from tischrunde.engine import Order
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.rulesets.kerr.rules.combat import turn
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.offers import menu
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import load_tables


def tables_with(**rulings):
    return with_rulings(load_tables(), **rulings)


def fighter(tables, name, *, st=20, dodge="never", **values):
    """Unless told otherwise: ST 20, DX 12, IQ 10, MA 10, no gear, never dodging, no mage.

    It has every other skill.
    """
    skills = tuple(key for key in tables.skills if key != "gather_energy")
    usual = {"health": st, "dx": 12, "iq": 10, "ma": 10, "skills": skills}
    orders = {"dodge": Order(dodge)}
    figure = Figure(name=Name(name, name), max_health=st, orders=orders, **usual | values)
    return equipped(tables, figure)


class Arena(BaseArena):
    world_type, start_fight = World, turn.StartFight
    tables_with, fighter = staticmethod(tables_with), staticmethod(fighter)
    due, offers = staticmethod(turn.due), staticmethod(menu.offers)

    def rest(self, dice=()):
        """Whoever of the moving side has not acted does nothing."""
        return self.do(turn.EndMoves(), dice=dice)
