"""The attribute tables, classes, skills and creatures, and the numbers of a character's life."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.rulebook import Price, RefersTo, Row, Spelled
from tischrunde.rulebook.goods import TradeRulings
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
    Size,
    Spells,
    Weapons,
    Wits,
    WornArmour,
)
from tischrunde.wording import Name


class Band(Row):
    """One line of all six attribute tables. Each attribute reads its own column."""

    lowest: Annotated[Score, Spelled("von")]
    highest: Annotated[Score, Spelled("bis")]
    save_magic: Annotated[Amount, Spelled("Rettung gegen Magia")]
    save_mundane: Annotated[Amount, Spelled("Rettung gegen Natürliches")]
    items_per_load_point: Annotated[Positive, Spelled("Gegenstände pro Lastpunkt")]
    reflex_die: Annotated[int, Field(ge=2, le=100), Spelled("Reflexwürfel")]
    hit_die: Annotated[int, Field(ge=2, le=100), Spelled("Trefferwürfel")]
    skill_points: Annotated[Adjustment, Spelled("Fähigkeitspunkte")]


class CharacterClass(Row):
    """The four combat bonuses are those of level 1."""

    melee: Annotated[Adjustment, Spelled("Mêlée", "Nahkampf")] = 0
    firearms: Annotated[Adjustment, Spelled("Feuerwaffen")] = 0
    ranged: Annotated[Adjustment, Spelled("Fernkampf")] = 0
    defence: Annotated[Adjustment, Spelled("Verteidigung", "defense")] = 0
    bonus_per_level: Annotated[Amount, Spelled("Bonus pro Stufe")] = 0
    random_bonus: Annotated[Amount, Spelled("zufälliger Bonus")] = 0
    hit_point_rolls: Annotated[int, Field(ge=1, le=10), Spelled("Trefferpunktwürfe")] = 1
    """At level 1. The best one counts."""
    parry_halved: Annotated[bool, Spelled("Parade halbiert")] = True
    skill_points: Annotated[Adjustment, Spelled("Fähigkeitspunkte")] = 0
    skill_points_per_level: Annotated[Amount, Spelled("Fähigkeitspunkte pro Stufe")] = 0
    casts: Annotated[bool, Spelled("zaubert")] = False


class Skill(Row):
    pass


class Creature(Row):
    hit_points: HitPoints
    level: Annotated[Positive, Spelled("Stufe")] = 1
    character_class: Annotated[str | None, RefersTo("classes"), Spelled("Klasse", "class")] = None
    essence: Essence = 10
    intuition: Score = 10
    might: Might = 10
    reflexes: Reflexes = 10
    constitution: Constitution = 10
    wits: Wits = 10
    bonus: Adjustment = 0
    """In all four categories."""
    natural_armour: Annotated[Amount, Spelled("natürliche Rüstung")] = 0
    movement: Annotated[Amount | None, Spelled("Bewegung")] = None
    """Without one it goes by its load, like a character."""
    attack: Annotated[Name, Spelled("Angriff")] = Name("Angriff", "Attack")
    damage: Annotated[Dice | None, Spelled("Schaden")] = None
    """Of its natural attack. Without one it has weapons or bare hands."""
    size: Annotated[Size, Spelled("Größe")] = "normal"
    weapons: Weapons = ()
    """The first is in hand."""
    armour: WornArmour = None
    shield: CarriedShield = None
    spells: Spells = ()


class CharacterRulings(TradeRulings):
    attribute_dice: Annotated[Dice, Spelled("Attributswürfel")]
    starting_money: Annotated[Price, Spelled("Startgeld")]
    second_level_xp: Annotated[int, Field(ge=1, le=10**9), Spelled("Erfahrung für Stufe 2")]
    xp_factor: Annotated[int, Field(ge=2, le=10), Spelled("Erfahrungsfaktor")]
    level_up_dice: Annotated[Literal["one_per_level", "single_die"], Spelled("Aufstiegswürfel")]
    base_skill_points: Annotated[Amount, Spelled("Grundfähigkeitspunkte")]
    skill_die: Annotated[Dice, Spelled("Fähigkeitswürfel")]
    skill_target: Annotated[Positive, Spelled("Zielwert für Fähigkeiten")]
    skill_fails_up_to: Annotated[Amount, Spelled("Fähigkeit misslingt bis")]
    partial_save: Annotated[Positive, Spelled("teilweise Rettung")]
    full_save: Annotated[Positive, Spelled("vollständige Rettung")]
    movement: Annotated[tuple[Amount, ...], Field(min_length=1), Spelled("Bewegung")]
    """Hexes at 0, 1, 2 … load points. The last holds from there on."""
    rest_per_day: Annotated[Amount, Spelled("Erholung pro Tag")]
    spells_per_level: Annotated[Amount, Spelled("Zauber pro Stufe")]
