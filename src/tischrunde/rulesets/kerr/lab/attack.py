"""Sets two KERR figures on a strip of map and asks the table's own action for its plan."""

from tischrunde.engine import FOES, PARTY, check_range, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.situation import ATTACKER, TARGET, AttackOdds, Situation, facing_off
from tischrunde.rulebook import find
from tischrunde.rulesets.kerr.lab.spells import spell_odds
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot, launchable
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Fight, Intent, Phase, World
from tischrunde.rulesets.kerr.tables import Tables

ATTACK_OPTIONS = ("distance", "from_behind", "dodging", "charge", "throw", "spell", "charges")


def attack_world(tables: Tables, attacker: Figure, target: Figure, situation: Situation) -> World:
    """A fight in which the attacker is to move. For a charge it stands one hex further back."""
    apart = situation.distance + situation.charge
    dodging = frozenset([TARGET] if situation.dodging else [])
    # The target has just come up, so that a shot at a neighbour is the last shot.
    came = {TARGET: Intent(Run.kind, came_from=Hex(apart + 1, 0))}
    fight = Fight(phase=Phase.MOVE, order=(PARTY, FOES), dodging=dodging, intents=came)
    return facing_off(World(tables=tables, fight=fight), attacker, target, apart, situation)


def _action(world: World, situation: Situation) -> Attack | Shoot:
    weapon = launchable(world, world.figures[ATTACKER])
    shoots = weapon is not None and weapon.missile
    if situation.throw and (weapon is None or shoots):
        name = world.figures[ATTACKER]
        raise Refusal("not-throwable", "The first weapon of {name} cannot be thrown.", name=name)
    if situation.throw or (shoots and not situation.charge):
        return Shoot(ATTACKER, TARGET)
    return Attack(ATTACKER, TARGET, path=(Hex(1, 0),) if situation.charge else ())


def attack_odds(
    tables: Tables, attacker: Figure, target: Figure, situation: Situation
) -> AttackOdds:
    if sum((situation.charge, situation.throw, situation.spell is not None)) > 1:
        raise Refusal("conflict", "Choose one of --charge, --throw and --spell.")
    if situation.spell is not None:
        check_range(1, tables.rulings.most_charges, situation.charges)
        charged = evolve(attacker, charges=situation.charges)
        return spell_odds(
            attack_world(tables, charged, target, situation), find(tables.spells, situation.spell)
        )
    if situation.charges != 1:
        raise Refusal("conflict", "--charges goes with --spell.")
    world = attack_world(tables, attacker, target, situation)
    action = _action(world, situation)
    action.check(world)
    plan = action.plan(world)
    return AttackOdds(
        plan.explained(world),
        plan.check.success,
        plan.losses(world),
        target.health,
        plan.blow.delivery,
    )
