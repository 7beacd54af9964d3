"""Handling an object, which in a fight is the turn's action. § none: our ruling"""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde import engine
from tischrunde.dice import Dice
from tischrunde.rulebook.files.names import fold
from tischrunde.rulesets.kerr.rules.character.gear import melee_weapon
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Action,
    InContact,
    Pace,
    Run,
    legal,
    walker,
)
from tischrunde.rulesets.kerr.rules.combat.damage import damage_dice
from tischrunde.rulesets.kerr.rules.combat.melee import require_not_lying
from tischrunde.rulesets.kerr.rules.combat.shooting import launchable
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import is_field_mage
from tischrunde.rulesets.kerr.rules.skills.called_checks import CHECKS, KerrChecks
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path
from tischrunde.tabletop.objects import breaking, contents, lamps, locks, opening
from tischrunde.tabletop.objects.doorways import door_to_enemies
from tischrunde.tabletop.objects.handling import Handling

LOCK_SKILL_NAMES = {"dieb", "dieby", "thief"}
"""The text mentions this skill without listing it. § Wie man lehrt"""


class ObjectAction(Handling[World], Action):
    pace = Pace.HALF
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank()  # Only a tap on the object offers it.
    walker = staticmethod(walker)

    @staticmethod
    def run_along(world: World, figure: Figure, path: Path) -> Run:
        allowed = Pace.FULL.allowance(world, figure)
        return Run(figure.id, path=Pathfinder(walker(world, figure)).cut(path, allowed))


class Open(opening.Open[World], ObjectAction, kind="open"):
    rank = Rank(start=15)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if step := towards_door(tap.world, tap.figure):
            yield step


def towards_door(world: World, figure: Figure, *, shoots: bool = True) -> Action | None:
    """Opening the door that is in the way to the enemy, or running up to it.

    Unless it never `shoots`, a figure that can hit from afar stays while it sees an enemy.
    """
    if not world.board.doors:
        return None
    shoots = shoots and bool(launchable(world, figure) or is_field_mage(figure))
    if (found := door_to_enemies(walker(world, figure), shoots=shoots)) is None:
        return None
    door, path = found
    steps = (Open(figure.id, door.id, path=path), Open.run_along(world, figure, path))
    return next(legal(world, steps), None)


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
    rules: ClassVar[KerrChecks] = CHECKS

    @classmethod
    def skill(cls, world: World) -> str | None:
        for row in world.tables.skills.values():
            if row.on_offer and LOCK_SKILL_NAMES.intersection(map(fold, row.spellings)):
                return row.key
        return None


class BreakOpen(breaking.BreakOpen[World], ObjectAction, kind="break-open"):
    def check_after_move(self, world: World, figure: engine.Figure) -> None:
        super().check_after_move(world, figure)
        require_not_lying(world.figure(figure.id))

    def blow(self, world: World) -> Dice:
        tables, figure = world.tables, world.figure(self.figure)
        return damage_dice(tables, figure, tables.weapons.get(melee_weapon(tables, figure) or ""))
