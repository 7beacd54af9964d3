"""Weapons, armour and shields, and the numbers of a fight."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, Spelled, Ware
from tischrunde.rulesets.alpha.tables.kinds import Adjustment, Amount, Positive, Size


class Weapon(Ware):
    damage: Annotated[Dice, Spelled("Schaden")] = Dice.of(1, 8)
    size: Annotated[Size, Spelled("Größe")] = "normal"
    category: Annotated[Literal["melee", "ranged", "firearms"], Spelled("Kategorie")] = "melee"
    hands: Annotated[Literal[1, 2], Spelled("Hände")] = 1
    loading_turns: Annotated[Amount, Spelled("Ladezeit")] = 0


class Armour(Ware):
    value: Annotated[Amount, Spelled("Wert", "Rüstungswert")]


class Shield(Ware):
    value: Annotated[Amount, Spelled("Wert", "Rüstungswert")]


class FightRulings(Model):
    attack_die: Annotated[Dice, Spelled("Angriffswürfel")]
    initiative_die: Annotated[Dice, Spelled("Initiativewürfel")]
    unarmed_damage: Annotated[Dice, Spelled("waffenloser Schaden")]
    base_armour: Annotated[Amount, Spelled("Grundrüstung", "base_armor")]
    armour: Annotated[Literal["harder_to_hit", "soaks_damage"], Spelled("Rüstung", "armor")]
    small_armour_factor: Annotated[Positive, Spelled("Rüstungsfaktor gegen kleine Waffen")]
    large_armour_divisor: Annotated[Positive, Spelled("Rüstungsteiler gegen große Waffen")]
    flight_bonus: Annotated[Adjustment, Spelled("Bonus gegen Fliehende")]
    difficult_ground: Annotated[Positive, Spelled("schwieriges Gelände")]
    parry_against_missiles: Annotated[bool, Spelled("Parade gegen Geschosse")]
    helpless: Annotated[Literal["hit_automatically", "no_defence"], Spelled("hilflos")]
