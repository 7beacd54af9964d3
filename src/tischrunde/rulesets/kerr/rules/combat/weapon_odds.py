"""A weapon's damage and chance to hit, apart from any fight or target. § none: table tool"""

from dataclasses import dataclass
from fractions import Fraction

from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.rulesets.kerr.rules.checks import plan_check
from tischrunde.rulesets.kerr.rules.combat.attack_records import weapon_label
from tischrunde.rulesets.kerr.rules.combat.attacks import trial_dice, weapon_penalties
from tischrunde.rulesets.kerr.rules.combat.damage import damage_dice
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables


@dataclass(frozen=True)
class WeaponOdds:
    name: Localizable
    damage: Dice
    chance: Fraction | None
    """`None` for a weapon that the figure cannot use."""
    detail: Localizable


def weapon_odds(tables: Tables, figure: Figure, key: str | None) -> WeaponOdds:
    """The odds if the figure held this weapon, or none."""
    figure = equipped(tables, evolve(figure, weapon=key))
    weapon, name = tables.weapons[key] if key else None, weapon_label(tables, figure, key)
    damage = damage_dice(tables, figure, weapon)
    skill = weapon.skill if weapon else None
    try:
        modifiers = weapon_penalties(tables, figure, weapon, skill)
    except Refusal:
        return WeaponOdds(name, damage, None, _("too weak for the weapon"))
    alone = World(tables=tables, figures={figure.id: figure})
    plan = plan_check(
        alone, figure.id, "dx", *modifiers, title=name, extra_dice=trial_dice(tables, figure, skill)
    )
    return WeaponOdds(name, damage, plan.check.success, plan.explained(alone))


def check_chance(tables: Tables, figure: Figure, attribute: Attribute) -> Fraction:
    alone = World(tables=tables, figures={figure.id: figure})
    return plan_check(alone, figure.id, attribute, title="").check.success
