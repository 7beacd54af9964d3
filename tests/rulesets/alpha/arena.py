"""An Alpha fight on a map drawn as text, with dice that show what the test says.

A save's die is its number of sixes. In a reflex contest, whoever tries it rolls first.
"""

from tests.arena import BaseArena, with_rulings
from tischrunde.engine import Order
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha.rules.character.derived import equipped
from tischrunde.rulesets.alpha.rules.combat import round as rounds
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.offers import menu
from tischrunde.rulesets.alpha.rules.world import Declaration, World
from tischrunde.rulesets.alpha.tables import load_tables

MAGE = {"character_class": "mage"}
FIGHTER = {"character_class": "fighter"}


def tables_with(**rulings):
    return with_rulings(load_tables(), **rulings)


def fighter(tables, name, *, parry="never", riposte="never", **values):
    """Unless told otherwise: 20 hit points, level 1, no class, a sword, never reacting."""
    usual = {"health": 20, "max_health": 20, "weapon": "sword"}
    orders = {"parry": Order(parry), "riposte": Order(riposte)}
    return equipped(tables, Figure(name=Name(name, name), orders=orders, **usual | values))


def cast(caster, spell, target=None):
    return Declare(caster, Declaration("spell", spell, target))


class Arena(BaseArena):
    world_type, start_fight = World, rounds.StartFight
    tables_with, fighter = staticmethod(tables_with), staticmethod(fighter)
    due, offers = staticmethod(rounds.due), staticmethod(menu.offers)

    @property
    def waiting(self):
        return "".join(menu.to_act(self.world))

    def rest(self, dice=()):
        """Those whom the table waits for do nothing."""
        return self.do(rounds.EndMoves(), dice=dice)

    def until(self, phase, letter=None):
        """Nobody does anything until the phase has come, and in it the figure's turn."""
        for _ in range(12):
            if self.fight.phase == phase and (letter or "") in self.waiting:
                return self
            self.rest()
        raise AssertionError(f"The round never waited for {letter} in {phase}.")

    def next_round(self):
        number = self.fight.turn
        while self.fight.turn == number:
            self.rest()
        return self
