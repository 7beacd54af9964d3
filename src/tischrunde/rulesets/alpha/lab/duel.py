"""One Alpha fighter's part in a stand-up duel, from the table's own plan of a blow."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction

from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.lab.exact.mechanisms import IN_ATTACK, IN_DEFENCE, trait_key, with_further_damage
from tischrunde.lab.exact.situation import ATTACKER, TARGET, facing_off
from tischrunde.lab.protocol import Transitions
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    AttackPlan,
    plan_attack,
    shoots,
    total,
    weapon_label,
)
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Fight, World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.mechanisms.mechanics import Hits


def plan_blow(tables: Tables, attacker: Figure, target: Figure) -> tuple[World, AttackPlan]:
    if shoots(tables, attacker):
        raise Refusal(
            "not-for-melee",
            "{reason} For a duel, list a usable melee weapon first for {name}.",
            reason=_(
                "{weapon} is not for striking.",
                weapon=weapon_label(tables, attacker, attacker.weapon),
            ),
            name=attacker,
        )
    world = facing_off(World(tables=tables, fight=Fight()), attacker, target, 1)
    return world, plan_attack(world, ATTACKER, TARGET, "strike")


def transitions(tables: Tables, attacker: Figure, target: Figure) -> Transitions:
    """One stance, because weapons neither fall nor break."""
    world, plan = plan_blow(tables, attacker, target)
    losses: Mapping[int, Fraction] = plan.losses()
    if "hitting" in tables.mechanisms.occasions:
        losses = with_further_damage(world, Hits.among(losses, plan.chance, plan.delivery))
    return [{(0, loss): chance for loss, chance in losses.items()}]


def explain_blow(tables: Tables, attacker: Figure, target: Figure) -> Localizable:
    world, plan = plan_blow(tables, attacker, target)
    return plan.explained(world)


def attack_key(tables: Tables, figure: Figure) -> Hashable:
    plan = plan_blow(tables.without_traits, figure, figure)[1]
    size = tables.weapons[figure.weapon].size if figure.weapon else figure.natural_attack
    return total(plan.bonuses), plan.damage, size, trait_key(tables, figure, IN_ATTACK)


def defence_key(tables: Tables, figure: Figure) -> Hashable:
    worn = derived.worn_armour(tables, figure), derived.shield_value(tables, figure)
    return *worn, trait_key(tables, figure, IN_DEFENCE)


def duel_rulings(*figures: Figure) -> Iterator[str]:
    for switch in ("attack_die", "base_armour", "armour", "initiative_die"):
        yield f"rulings.{switch}"
    for figure in figures:
        yield f"weapons.{figure.weapon}.damage" if figure.weapon else "rulings.unarmed_damage"
        if figure.armour:
            yield f"armour.{figure.armour}.value"
        if figure.shield:
            yield f"shields.{figure.shield}.value"
        if figure.breed:
            yield f"creatures.{figure.breed}"
