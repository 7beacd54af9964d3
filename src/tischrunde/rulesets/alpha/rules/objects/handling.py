"""Handling an object, which in a fight is the round's action. § none: our ruling"""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.dice import Dice
from tischrunde.engine import FigureId, Waivable
from tischrunde.rulesets.alpha.rules.called_checks import CHECKS, AlphaChecks
from tischrunde.rulesets.alpha.rules.combat import attack_plan
from tischrunde.rulesets.alpha.rules.combat.actions import Action, AnyTimeStep, Rank, Tap
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.phases import allowance, walker
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path
from tischrunde.tabletop.objects import breaking, contents, lamps, locks, opening
from tischrunde.tabletop.objects.doorways import door_to_enemies
from tischrunde.tabletop.objects.handling import Handling

LOCK_SKILL, LOCKPICKS = "tinkering", "lockpicks"


class ObjectAction(Handling[World], AnyTimeStep):
    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank()  # Only a tap on the object offers it.
    walker = staticmethod(walker)

    @staticmethod
    def run_along(world: World, figure: Figure, path: Path) -> Move:
        allowed = allowance(world, figure)
        return Move(figure.id, path=Pathfinder(walker(world, figure)).cut(path, allowed))


class Open(opening.Open[World], ObjectAction, kind="open"):
    rank = Rank(approach=25)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.target is None and (step := towards_door(tap.world, tap.figure.id)):
            yield step


def towards_door(world: World, figure_id: FigureId, *, shoots: bool = True) -> Action | None:
    """Opening the door that is in the way to the enemy, or walking up to it.

    Unless it never `shoots`, a figure that can hit from afar stays while it sees an enemy.
    """
    if not world.board.doors:
        return None
    tables, figure = world.tables, world.figure(figure_id)
    ground = walker(world, figure)
    from_afar = attack_plan.shoots(tables, figure) or spells.spells_left(tables, figure) > 0
    if (found := door_to_enemies(ground, shoots=shoots and from_afar)) is None:
        return None
    door, path = found
    steps = (Open(figure_id, door.id, path=path), Open.run_along(world, figure, path))
    return next((step for step in steps if step.refusal(world) is None), None)


class Shut(opening.Shut[World], ObjectAction, kind="shut"):
    pass


class TendLamp(lamps.TendLamp[World], ObjectAction, kind="tend-lamp"):
    pass


class TurnKey(locks.TurnKey[World], ObjectAction, kind="turn-key"):
    pass


class TakeOut(contents.TakeOut[World], ObjectAction, kind="take-out"):
    pass


class PutIn(contents.PutIn[World], ObjectAction, kind="put-in"):
    pass


class LayOutContents(contents.LayOutContents[World], ObjectAction, kind="lay-out-contents"):
    pass


class PickLock(locks.PickLock[World], ObjectAction, kind="pick-lock"):
    rules: ClassVar[AlphaChecks] = CHECKS

    @classmethod
    def skill(cls, world: World) -> str | None:
        row = world.tables.skills.get(LOCK_SKILL)
        return LOCK_SKILL if row and row.on_offer else None

    def check_tools(self, world: World, figure: FigureId) -> None:
        own, tools = world.figure(figure), world.tables.goods.get(LOCKPICKS)
        if tools and tools.on_offer and LOCKPICKS not in own.items:
            raise Waivable("no-lockpicks", "{name} has no lockpicks.", name=own)


class BreakOpen(breaking.BreakOpen[World], ObjectAction, kind="break-open"):
    def blow(self, world: World) -> Dice:
        tables, figure = world.tables, world.figure(self.figure)
        weapon = None if attack_plan.shoots(tables, figure) else figure.weapon
        return attack_plan.weapon_stats(tables, figure, weapon)[2]
