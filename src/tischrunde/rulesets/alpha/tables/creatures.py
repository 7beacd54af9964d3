"""Character classes, skills and creatures."""

from typing import Annotated

from pydantic import Field

from tischrunde.i18n import Name
from tischrunde.rulebook import Hint, Label, RefersTo, Row, Spellings, Traits
from tischrunde.rulebook.tables.creatures import AttackName, Darkvision, NaturalDamage
from tischrunde.rulesets.alpha.tables.field_types import (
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


class CharacterClass(Row):
    melee: Annotated[
        Adjustment,
        Spellings("Mêlée", "Nahkampf"),
        Hint(
            "Der Kampfbonus auf Stufe 1, wie auch die nächsten drei.",
            "The combat bonus at level 1, as are the next three.",
        ),
    ] = 0
    firearms: Annotated[Adjustment, Spellings("Feuerwaffen")] = 0
    ranged: Annotated[Adjustment, Spellings("Fernkampf")] = 0
    defence: Annotated[Adjustment, Spellings("Verteidigung", "defense")] = 0
    bonus_per_level: Annotated[
        Amount,
        Label("Bonus pro Stufe", "Bonus per level"),
        Hint(
            "Um so viel steigen alle vier Kampfboni mit jeder weiteren Stufe.",
            "What all four combat bonuses rise by with each further level.",
        ),
    ] = 0
    random_bonus: Annotated[
        Amount,
        Label("Zufälliger Bonus", "Random bonus"),
        Hint(
            "Kommt zu Beginn auf eine ausgewürfelte Kategorie.",
            "Added to one category, drawn at the start.",
        ),
    ] = 0
    hit_point_rolls: Annotated[
        int,
        Field(ge=1, le=10),
        Label("Trefferpunktwürfe", "Hit point rolls"),
        Hint("Auf Stufe 1. Der beste zählt.", "At level 1. The best one counts."),
    ] = 1
    parry_halved: Annotated[
        bool,
        Spellings("Parade halbiert"),
        Label("Schwächere Parade außer der Reihe", "Weaker parry out of turn"),
        Hint(
            "Außerhalb der eigenen Handlung zählt die Stufe nur zum Teil.",
            "Outside one’s own action, only part of the level counts.",
        ),
    ] = True
    skill_points: Annotated[
        Adjustment,
        Label("Fähigkeitspunkte", "Skill points"),
        Hint("Zusätzlich auf Stufe 1.", "Extra ones at level 1."),
    ] = 0
    skill_points_per_level: Annotated[Amount, Spellings("Fähigkeitspunkte pro Stufe")] = 0
    casts: Annotated[bool, Label("Zaubert", "Casts spells")] = False
    traits: Traits = ()


class Skill(Row):
    traits: Traits = ()


class Creature(Row):
    hit_points: HitPoints
    level: Annotated[Positive, Spellings("Stufe")] = 1
    character_class: Annotated[str | None, RefersTo("classes"), Label("Klasse", "Class")] = None
    essence: Essence = 10
    intuition: Score = 10
    might: Might = 10
    reflexes: Reflexes = 10
    constitution: Constitution = 10
    wits: Wits = 10
    bonus: Annotated[
        Adjustment,
        Label("Kampfbonus", "Combat bonus"),
        Hint("In allen vier Kategorien.", "In all four categories."),
    ] = 0
    natural_armour: Annotated[Amount, Spellings("natürliche Rüstung")] = 0
    movement: Annotated[
        Amount | None,
        Label("Bewegung", "Movement"),
        Hint(
            "In Hex. Ohne Angabe zählt die Last, wie bei Charakteren.",
            "In hexes. Without one it goes by its load, like a character.",
        ),
    ] = None
    attack: AttackName = Name("Angriff", "Attack")
    damage: NaturalDamage = None
    size: Annotated[
        WeaponSize,
        Spellings("Größe"),
        Label("Größe des Angriffs", "Size of the attack"),
        Hint(
            "Der natürliche Angriff gilt als Waffe dieser Größe.",
            "Its natural attack counts as a weapon of this size.",
        ),
    ] = "normal"
    weapons: Annotated[Weapons, Hint("Die erste ist in der Hand.", "The first is in hand.")] = ()
    armour: WornArmour = None
    shield: CarriedShield = None
    spells: Spells = ()
    darkvision: Darkvision = False
    material: Annotated[
        str | None,
        RefersTo("materials"),
        Hint(
            "Woraus der Körper besteht. Danach können Eigenschaften fragen.",
            "What its body is made of. A trait can ask for that.",
        ),
    ] = None
    traits: Traits = ()
