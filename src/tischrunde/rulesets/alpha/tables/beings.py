"""The attribute tables, classes, skills and creatures."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import (
    Called,
    Hint,
    RefersTo,
    Row,
    ShownAs,
    Spelled,
)
from tischrunde.rulebook.tables.creatures import AttackName, NaturalDamage
from tischrunde.rulesets.alpha.tables.bands import closed_up
from tischrunde.rulesets.alpha.tables.kinds import (
    Adjustment,
    Amount,
    CarriedShield,
    Constitution,
    Essence,
    HitPoints,
    Might,
    Positive,
    Reflexes,
    Score,
    Spells,
    Weapons,
    WeaponSize,
    Wits,
    WornArmour,
)

Sides = Annotated[int, Field(ge=2, le=100), ShownAs(partial(Dice.of, 1))]


class Band(Row):
    """One line of all six attribute tables. Each attribute reads its own column."""

    lowest: Annotated[
        Score,
        Called("Von", "From"),
        Hint("Der niedrigste Attributswert dieser Zeile.", "The lowest score of this row."),
    ]
    highest: Annotated[
        Score,
        Called("Bis", "To"),
        Hint("Der höchste Attributswert dieser Zeile.", "The highest score of this row."),
    ]
    save_magic: Annotated[
        Amount,
        Called("Rettung gegen Magia", "Save against Magia"),
        Hint("Nach Essenz: die Anzahl der Würfel.", "By Essence: the number of dice."),
    ]
    save_mundane: Annotated[
        Amount,
        Called("Rettung gegen Natürliches", "Save against the mundane"),
        Hint("Nach Intuition: die Anzahl der Würfel.", "By Intuition: the number of dice."),
    ]
    items_per_load_point: Annotated[
        Positive,
        Called("Gegenstände pro Lastpunkt", "Items per load point"),
        Hint(
            "Nach Kraft: so viele trägt man bis zum nächsten Lastpunkt.",
            "By Might: how many one carries before the next load point.",
        ),
    ]
    reflex_die: Annotated[
        Sides,
        Called("Reflexwürfel", "Reflex die"),
        Hint(
            "Nach Reflexen: die Seitenzahl, also 8 für 1W8.",
            "By Reflexes: the number of sides, so 8 for 1d8.",
        ),
    ]
    hit_die: Annotated[
        Sides,
        Called("Trefferwürfel", "Hit die"),
        Hint(
            "Nach Konstitution: die Seitenzahl, also 8 für 1W8.",
            "By Constitution: the number of sides, so 8 for 1d8.",
        ),
    ]
    skill_points: Annotated[
        Adjustment,
        Called("Fähigkeitspunkte", "Skill points"),
        Hint("Nach Verstand: kommt zum Grundwert hinzu.", "By Wits: added to the base."),
    ]

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if self.lowest > self.highest:
            raise Refusal("bad-bands", "“From” is above “To”. Change one of them.")
        return self

    @classmethod
    def settled(cls, before: Mapping[str, Self], after: dict[str, Self]) -> dict[str, Self]:
        return closed_up(before, after)


class CharacterClass(Row):
    melee: Annotated[
        Adjustment,
        Spelled("Mêlée", "Nahkampf"),
        Hint(
            "Der Kampfbonus auf Stufe 1, wie auch die nächsten drei.",
            "The combat bonus at level 1, as are the next three.",
        ),
    ] = 0
    firearms: Annotated[Adjustment, Spelled("Feuerwaffen")] = 0
    ranged: Annotated[Adjustment, Spelled("Fernkampf")] = 0
    defence: Annotated[Adjustment, Spelled("Verteidigung", "defense")] = 0
    bonus_per_level: Annotated[
        Amount,
        Called("Bonus pro Stufe", "Bonus per level"),
        Hint(
            "Um so viel steigen alle vier Kampfboni mit jeder weiteren Stufe.",
            "What all four combat bonuses rise by with each further level.",
        ),
    ] = 0
    random_bonus: Annotated[
        Amount,
        Called("Zufälliger Bonus", "Random bonus"),
        Hint(
            "Kommt zu Beginn auf eine ausgewürfelte Kategorie.",
            "Added to one category, drawn at the start.",
        ),
    ] = 0
    hit_point_rolls: Annotated[
        int,
        Field(ge=1, le=10),
        Called("Trefferpunktwürfe", "Hit point rolls"),
        Hint("Auf Stufe 1. Der beste zählt.", "At level 1. The best one counts."),
    ] = 1
    parry_halved: Annotated[
        bool,
        Spelled("Parade halbiert"),
        Called("Schwächere Parade außer der Reihe", "Weaker parry out of turn"),
        Hint(
            "Außerhalb der eigenen Handlung zählt die Stufe nur zum Teil.",
            "Outside one’s own action, only part of the level counts.",
        ),
    ] = True
    skill_points: Annotated[
        Adjustment,
        Called("Fähigkeitspunkte", "Skill points"),
        Hint("Zusätzlich auf Stufe 1.", "Extra ones at level 1."),
    ] = 0
    skill_points_per_level: Annotated[Amount, Spelled("Fähigkeitspunkte pro Stufe")] = 0
    casts: Annotated[bool, Called("Zaubert", "Casts spells")] = False


class Skill(Row):
    pass


class Creature(Row):
    hit_points: HitPoints
    level: Annotated[Positive, Spelled("Stufe")] = 1
    character_class: Annotated[str | None, RefersTo("classes"), Called("Klasse", "Class")] = None
    essence: Essence = 10
    intuition: Score = 10
    might: Might = 10
    reflexes: Reflexes = 10
    constitution: Constitution = 10
    wits: Wits = 10
    bonus: Annotated[
        Adjustment,
        Called("Kampfbonus", "Combat bonus"),
        Hint("In allen vier Kategorien.", "In all four categories."),
    ] = 0
    natural_armour: Annotated[Amount, Spelled("natürliche Rüstung")] = 0
    movement: Annotated[
        Amount | None,
        Called("Bewegung", "Movement"),
        Hint(
            "In Hex. Ohne Angabe zählt die Last, wie bei Charakteren.",
            "In hexes. Without one it goes by its load, like a character.",
        ),
    ] = None
    attack: AttackName = Name("Angriff", "Attack")
    damage: NaturalDamage = None
    size: Annotated[
        WeaponSize,
        Spelled("Größe"),
        Called("Größe des Angriffs", "Size of the attack"),
        Hint(
            "Der natürliche Angriff gilt als Waffe dieser Größe.",
            "Its natural attack counts as a weapon of this size.",
        ),
    ] = "normal"
    weapons: Annotated[Weapons, Hint("Die erste ist in der Hand.", "The first is in hand.")] = ()
    armour: WornArmour = None
    shield: CarriedShield = None
    spells: Spells = ()
