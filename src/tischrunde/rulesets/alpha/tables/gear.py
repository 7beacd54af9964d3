"""Weapons, armour and shields."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import Called, Hint, Offering, Spelled, Ware
from tischrunde.rulesets.alpha.tables.kinds import Amount, WeaponSize


class Weapon(Ware):
    damage: Annotated[Dice, Spelled("Schaden")] = Dice.of(1, 8)
    size: Annotated[
        WeaponSize,
        Called("Größe", "Size"),
        Hint(
            "Rüstung zählt mehr gegen kleine Waffen und weniger gegen große.",
            "Armour counts for more against small weapons and less against large ones.",
        ),
    ] = "normal"
    category: Annotated[
        Literal["melee", "ranged", "firearms"],
        Called("Kategorie", "Category"),
        Hint("Dieser Kampfbonus zählt beim Angriff.", "The combat bonus that an attack uses."),
        Offering(
            melee=("Mêlée", "melee"),
            ranged=("Fernkampf", "ranged"),
            firearms=("Feuerwaffen", "firearms"),
        ),
    ] = "melee"
    hands: Annotated[Literal[1, 2], Spelled("Hände")] = 1
    loading_turns: Annotated[
        Amount,
        Called("Ladezeit", "Loading time"),
        Hint("So viele Handlungen zwischen zwei Schüssen.", "The actions between two shots."),
    ] = 0


class Armour(Ware):
    value: Annotated[
        Amount,
        Spelled("Wert"),
        Called("Rüstungswert", "Armour value"),
        Hint(
            "Kommt zur Grundrüstung hinzu, je nach Größe der Waffe mehr oder weniger.",
            "Added to the base armour, more or less by the weapon’s size.",
        ),
    ]


class Shield(Ware):
    value: Annotated[
        Amount,
        Spelled("Wert"),
        Called("Rüstungswert", "Armour value"),
        Hint(
            "Kommt zur Grundrüstung hinzu, solange eine Hand frei ist.",
            "Added to the base armour while a hand is free.",
        ),
    ]
