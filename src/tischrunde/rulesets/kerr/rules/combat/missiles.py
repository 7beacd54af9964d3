"""What shots, throws and flying spells share: range, line and the last shot. § Fernkampfwaffen"""

from collections.abc import Sequence
from functools import partial

from tischrunde.engine import FigureId, Offer, evolve
from tischrunde.hexes import distance
from tischrunde.i18n import Joined, Name, Refusal
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.combat.actions import engaged_with
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan, Manner, attack_title
from tischrunde.rulesets.kerr.rules.combat.attacks import plan_attack
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, from_behind
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import line_of_fire, risk_to_friends
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat.targets import opponents


def plan_missile(
    world: World,
    attacker: FigureId,
    target: FigureId,
    manner: Manner,
    blow: Blow,
    *,
    weapon: str | None = None,
    skill: str | None = None,
    modifiers: Sequence[Modifier] = (),
    label: Name | None = None,
) -> AttackPlan:
    """Plans an attack at range, with both on the map. `label` names what flies, if no weapon."""
    own, other = opponents(world, attacker, target)
    _check_last_shot(world, own, other)
    line = line_of_fire(world, own, other)
    hexes = distance(own.hex, other.hex)
    far = Modifier(world.tables.rulings.range_modifier(hexes, manner == "throw"), "range")
    blow = evolve(blow, from_behind=from_behind(other, line.enters_from))
    plan = plan_attack(
        world, own, other, manner, weapon, blow, (*modifiers, far), skill, label, line.enters_from
    )
    return evolve(plan, friends=tuple(friend.id for friend in line.friends))


def _check_last_shot(world: World, shooter: Figure, target: Figure) -> None:
    if not engaged_with(world, shooter):
        return
    own, other = (world.fighting.intents.get(figure.id) for figure in (shooter, target))
    beside = partial(world.board.within_reach, shooter.hex)
    came = other and other.came_from and not beside(other.came_from)
    if not came or not beside(target.hex) or (own and own.came_from):
        raise Refusal(
            "no-last-shot",
            "In contact there is only the last shot, at an enemy who came up in this turn.",
        )


def aimed_offer(world: World, offer: Offer, plan: AttackPlan) -> Offer:
    """The offer with the plan's odds and line. `world` is the one after the shooter's move."""
    shooter, target = world.figures[plan.attacker], world.figures[plan.target]
    warning = risk_to_friends(world, shooter.id, plan.friends) if plan.friends else None
    return evolve(
        offer,
        title=attack_title(plan.manner, shooter, target),
        detail=Joined((warning, plan.explained(world)), " · "),
        warns=bool(plan.friends),
        chance=plan.check.success,
        line=(shooter.hex, target.hex),
        endangered=tuple(world.figures[friend].hex for friend in plan.friends),
    )
