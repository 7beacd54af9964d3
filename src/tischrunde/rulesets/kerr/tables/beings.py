"""Species, professions and creatures, and the numbers of character creation."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, Price, RefersTo, Row, Spelled
from tischrunde.rulesets.kerr.tables.kinds import (
    Amount,
    Damage,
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


class Profession(Row):
    skills: Annotated[tuple[str, ...], RefersTo("skills"), Spelled("Fertigkeiten")] = ()


class Creature(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement
    protection: Protection = 0
    attack: Annotated[Name, Spelled("Angriff")]
    damage: Damage
    dive: Annotated[Dice | None, Spelled("Sturzflug")] = None
    """The damage of its charge, in place of `damage`."""
    flies: Annotated[bool, Spelled("fliegt")] = False
    material: Annotated[str, RefersTo("materials")] = "organic"


class CreationRulings(Model):
    creation_points: Annotated[Amount, Spelled("Startpunkte")]
    starting_money: Annotated[Price, Spelled("Startgeld")]
    starting_skills_per_iq: Annotated[Decimal, Field(ge=0, le=10), Spelled("Fertigkeiten pro IQ")]
