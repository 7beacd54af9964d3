"""Weapons, armour and shields."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import ChoiceLabels, Hint, Label, Spellings, Traits, Ware
from tischrunde.rulesets.alpha.tables.field_types import Amount, WeaponSize


class Weapon(Ware):
    damage: Annotated[Dice, Spellings("Schaden")] = Dice.of(1, 8)
    size: Annotated[
        WeaponSize,
        Label("Größe", "Size"),
        Hint(
            "Rüstung zählt mehr gegen kleine Waffen und weniger gegen große.",
            "Armour counts for more against small weapons and less against large ones.",
        ),
    ] = "normal"
    category: Annotated[
        Literal["melee", "ranged", "firearms"],
        Label("Kategorie", "Category"),
        Hint("Dieser Kampfbonus zählt beim Angriff.", "The combat bonus that an attack uses."),
        ChoiceLabels(
            melee=("Mêlée", "melee"),
            ranged=("Fernkampf", "ranged"),
            firearms=("Feuerwaffen", "firearms"),
        ),
    ] = "melee"
    hands: Annotated[Literal[1, 2], Spellings("Hände")] = 1
    loading_turns: Annotated[
        Amount,
        Label("Ladezeit", "Loading time"),
        Hint("So viele Handlungen zwischen zwei Schüssen.", "The actions between two shots."),
    ] = 0
    traits: Traits = ()


class Armour(Ware):
    value: Annotated[
        Amount,
        Spellings("Wert"),
        Label("Rüstungswert", "Armour value"),
        Hint(
            "Kommt zur Grundrüstung hinzu, je nach Größe der Waffe mehr oder weniger.",
            "Added to the base armour, more or less by the weapon’s size.",
        ),
    ]
    traits: Traits = ()


class Shield(Ware):
    value: Annotated[
        Amount,
        Spellings("Wert"),
        Label("Rüstungswert", "Armour value"),
        Hint(
            "Kommt zur Grundrüstung hinzu, solange eine Hand frei ist.",
            "Added to the base armour while a hand is free.",
        ),
    ]
    traits: Traits = ()
