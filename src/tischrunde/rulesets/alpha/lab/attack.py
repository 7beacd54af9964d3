"""Sets two Alpha figures on a strip of map and asks the table's own plan for the odds."""

from tischrunde.engine import FOES, PARTY
from tischrunde.lab.exact.situation import ATTACKER, TARGET, AttackOdds, Situation, facing_off
from tischrunde.rulesets.alpha.rules.character.derived import parry_value
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, shoots
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Fight, Phase, World
from tischrunde.rulesets.alpha.tables import Tables

ATTACK_OPTIONS = ("distance", "parry")


def attack_odds(
    tables: Tables, attacker: Figure, target: Figure, situation: Situation
) -> AttackOdds:
    parry = parry_value(tables, target, out_of_turn=situation.parry == "out-of-turn")
    fight = Fight(
        phase=Phase.MELEE, order=(PARTY, FOES), parries={TARGET: parry} if situation.parry else {}
    )
    empty = World(tables=tables, fight=fight)
    world = facing_off(empty, attacker, target, situation.distance, situation)
    plan = plan_attack(world, ATTACKER, TARGET, "shoot" if shoots(tables, attacker) else "strike")
    return AttackOdds(
        plan.explained(world), plan.chance, plan.losses(), target.health, plan.delivery
    )
