"""Species, professions and creatures, and the numbers of character creation."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, Price, RefersTo, Row, Spelled
from tischrunde.rulesets.kerr.tables.kinds import (
    Amount,
    Dexterity,
    Intelligence,
    Movement,
    Protection,
    Strength,
)
from tischrunde.wording import Name


class Species(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement


Skills = Annotated[tuple[str, ...], RefersTo("skills"), Spelled("Fertigkeiten")]
Weapons = Annotated[tuple[str, ...], RefersTo("weapons"), Spelled("Waffen")]
WornArmour = Annotated[str | None, RefersTo("armour"), Spelled("Rüstung", "armor")]
CarriedShield = Annotated[str | None, RefersTo("shields"), Spelled("Schild")]


class Profession(Row):
    """Only suggestions. `st`, `dx` and `iq` are shares of the points to spend."""

    st: Amount = 1
    dx: Amount = 1
    iq: Amount = 1
    skills: Skills = ()
    weapons: Weapons = ()
    """By preference: the first that the character can wield is suggested."""
    armour: WornArmour = None
    shield: CarriedShield = None
    goods: Annotated[tuple[str, ...], RefersTo("goods"), Spelled("Waren")] = ()


class Creature(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement
    protection: Protection = 0
    attack: Annotated[Name, Spelled("Angriff")] = Name("Angriff", "Attack")
    damage: Annotated[Dice | None, Spelled("Schaden")] = None
    """Of its natural attack. Without one it has weapons or bare hands."""
    dive: Annotated[Dice | None, Spelled("Sturzflug")] = None
    """The damage of its charge, in place of `damage`."""
    flies: Annotated[bool, Spelled("fliegt")] = False
    material: Annotated[str, RefersTo("materials")] = "organic"
    skills: Skills = ()
    school: Annotated[str | None, RefersTo("schools"), Spelled("Schule")] = None
    spells: Annotated[tuple[str, ...], RefersTo("spells"), Spelled("Zauber")] = ()
    weapons: Weapons = ()
    """The first is in hand."""
    armour: WornArmour = None
    shield: CarriedShield = None


class CreationRulings(Model):
    creation_points: Annotated[Amount, Spelled("Startpunkte")]
    starting_money: Annotated[Price, Spelled("Startgeld")]
    starting_skills_per_iq: Annotated[Decimal, Field(ge=0, le=10), Spelled("Fertigkeiten pro IQ")]
    companion_commands: Annotated[Amount, Spelled("Befehle für Tiere")]
