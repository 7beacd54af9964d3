"""A fight under either rule set, in which the wolves are allies and the folk are neutral."""

import pytest

from tests.arena import WOLVES
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.engine import Attitude
from tischrunde.engine.bots import Temper
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.game_master.sides import AttitudeSet
from tischrunde.tabletop.setup import SideNamed

FOLK = "folk"
ALLY, NEUTRAL, UNAWARE = {"side": WOLVES}, {"side": FOLK}, {"unaware": True}
SWORD = {"weapon": "sword"}


class Fighting:
    def __init__(self, drawing, *, start=True, **more):
        super().__init__(drawing, start=False, **more)
        self._initiative[FOLK] = [3]
        self.runner.apply(SideNamed(FOLK, Name("Leute", "Folk")))
        self.runner.apply(AttitudeSet(FOLK, Attitude.NEUTRAL))
        self.runner.apply(AttitudeSet(WOLVES, Attitude.ALLIED))
        if start:
            self.do(self.start_fight())

    @property
    def due_now(self):
        return "".join(self.rules.to_act(self.world))

    def to_move(self, letter):
        """Nobody does anything until the figure is to move."""
        for _ in range(12):
            if self.fight.phase == "move" and letter in self.due_now:
                return self
            self.rest()
        raise AssertionError(f"{letter} was never to move.")

    def all_who_act(self):
        """Who is waited for in the rest of this turn and in the next, if nobody does anything."""
        last, waited = self.fight.turn + 1, set()
        while self.fight and self.fight.turn <= last:
            waited.update(self.due_now)
            self.rest()
        return "".join(sorted(waited))

    def bot_moves(self, letter):
        return [self.rules.bot(temper).act(self.world, letter) for temper in Temper]


class Kerr(Fighting, KerrArena):
    rules = ruleset_named("kerr")


class Alpha(Fighting, AlphaArena):
    rules = ruleset_named("alpha")


under_both_rules = pytest.mark.parametrize("fight", [Kerr, Alpha])
