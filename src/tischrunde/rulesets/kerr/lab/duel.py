"""One KERR fighter's part in a stand-up duel, from the table's own plan of a blow."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction

from tischrunde.dice import Grade
from tischrunde.i18n import Localizable, Refusal
from tischrunde.lab.exact.mechanisms import IN_ATTACK, IN_DEFENCE, trait_key, with_further_damage
from tischrunde.lab.exact.situation import ATTACKER, TARGET, facing_off
from tischrunde.lab.protocol import Transitions
from tischrunde.rulesets.kerr.rules.character.gear import protection
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan
from tischrunde.rulesets.kerr.rules.combat.melee import plan_strike
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Fight, World
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.mechanisms.mechanics import Hits

ARMED, PICKING_UP, BARE = range(3)


def _plans(tables: Tables, attacker: Figure, target: Figure) -> tuple[World, list[AttackPlan]]:
    """The plans of a blow with the first weapon, if there is one, and with bare hands."""
    world = facing_off(World(tables=tables, fight=Fight()), attacker, target, 1)
    try:
        held = dict.fromkeys((attacker.weapon, None))
        return world, [plan_strike(world, ATTACKER, TARGET, weapon) for weapon in held]
    except Refusal as refusal:
        if refusal.code not in ("not-for-melee", "too-weak"):
            raise
        raise Refusal(
            refusal.code,
            "{reason} For a duel, list a usable melee weapon first for {name}.",
            reason=refusal,
            name=attacker,
        ) from refusal


def _losses(world: World, plan: AttackPlan) -> Mapping[int, Fraction]:
    losses = plan.losses(world)
    if "hitting" not in world.tables.mechanisms.occasions:
        return losses
    return with_further_damage(world, Hits.among(losses, plan.check.success, plan.blow.delivery))


def transitions(tables: Tables, attacker: Figure, target: Figure) -> Transitions:
    """Three stances: a dropped weapon costs an action, and a destroyed one leaves bare hands."""
    world, plans = _plans(tables, attacker, target)
    armed = {(ARMED, loss): chance for loss, chance in _losses(world, plans[0]).items()}
    if attacker.weapon is None:
        return [armed]
    grades = plans[0].check.chances()
    for grade, stance in ((Grade.FUMBLE, PICKING_UP), (Grade.DISASTER, BARE)):
        armed[stance, 0] = grades[grade]
        armed[ARMED, 0] -= grades[grade]
    bare = {(BARE, loss): chance for loss, chance in _losses(world, plans[1]).items()}
    return [armed, {(ARMED, 0): Fraction(1)}, bare]


def explain_blow(tables: Tables, attacker: Figure, target: Figure) -> Localizable:
    world, plans = _plans(tables, attacker, target)
    return plans[0].explained(world)


def attack_key(tables: Tables, figure: Figure) -> Hashable:
    plans = _plans(tables.without_traits, figure, figure)[1]
    return *((plan.check, plan.blow.dice) for plan in plans), trait_key(tables, figure, IN_ATTACK)


def defence_key(tables: Tables, figure: Figure) -> Hashable:
    shield = "ignore_shield" in tables.mechanisms.kinds and figure.shield_on_arm and figure.shield
    return protection(tables, figure), shield, trait_key(tables, figure, IN_DEFENCE)


def duel_rulings(*figures: Figure) -> Iterator[str]:
    for switch in ("unarmed_damage", "below_min_st", "missing_skill", "initiative_die"):
        yield f"rulings.{switch}"
    for weapon in dict.fromkeys(figure.weapon for figure in figures if figure.weapon):
        yield from (f"weapons.{weapon}.{value}" for value in ("damage", "two_handed_damage"))
    for creature in dict.fromkeys(figure.breed for figure in figures if figure.breed):
        yield f"creatures.{creature}"
