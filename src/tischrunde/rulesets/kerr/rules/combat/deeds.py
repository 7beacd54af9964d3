"""Whatever else a figure does in the next five seconds. § none: our ruling"""

from typing import ClassVar

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, still_to_move
from tischrunde.rulesets.kerr.rules.skills.called_checks import CHECKS, KerrChecks
from tischrunde.rulesets.kerr.rules.tap import Rank
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.checks import deeds


class DoDeed(deeds.Deed[World], Action, kind="do-deed"):
    rules: ClassVar[KerrChecks] = CHECKS
    pace = Pace.HALF
    in_contact = InContact.SIDESTEP
    rank = Rank()  # It needs words, so no tap offers it and no bot finds it.


class ProposeDeed(deeds.ProposeDeed[World], kind="propose-deed"):
    action = DoDeed


class AllowDeed(deeds.AllowDeed[World], kind="allow-deed"):
    proposal = ProposeDeed


def can_still_act(world: World, figure: FigureId) -> bool:
    return any(other.id == figure for other in still_to_move(world))
