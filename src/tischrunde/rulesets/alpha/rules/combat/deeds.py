"""A deed in a player's own words, as the round's action. § none: our ruling"""

from typing import ClassVar

from tischrunde.engine import FigureId, Game
from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.called_checks import CHECKS, AlphaChecks
from tischrunde.rulesets.alpha.rules.combat.actions import Rank, Step
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.phases import require_action
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.checks import deeds
from tischrunde.tabletop.map.placement import check_facing


class DoDeed(deeds.Deed[World], Step, kind="do-deed"):
    rules: ClassVar[AlphaChecks] = CHECKS
    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank()  # It needs words, so no tap offers it and no bot finds it.


class ProposeDeed(deeds.ProposeDeed[World], kind="propose-deed"):
    """Among the declarations it stands for "nothing", and waits for the figure's turn."""

    action = DoDeed

    def is_early(self, world: World) -> bool:
        return world.fighting.phase is Phase.DECLARE

    def check(self, world: World) -> None:
        if not self.is_early(world):
            super().check(world)
            return
        Declare(self.figure).check(world)
        require_action(world, world.figure(self.figure))
        deeds.check_words(self.words)
        check_facing(self.facing)
        if self.path:
            raise Refusal("not-now", "Nobody moves before the initiative.")

    async def run(self, game: Game[World]) -> None:
        if self.is_early(game.world):
            await Declare(self.figure).run(game)
        await super().run(game)


class AllowDeed(deeds.AllowDeed[World], kind="allow-deed"):
    proposal = ProposeDeed


def can_still_act(world: World, figure: FigureId) -> bool:
    fight = world.fighting
    has_had_its_turn = fight.phase in DoDeed.phases and figure in fight.done
    return not (has_had_its_turn or figure in fight.spent or fight.phase is Phase.SPELLS)
