"""Species, professions and creatures, and the numbers of character creation."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.i18n import Name
from tischrunde.rulebook import Hint, Label, Price, RefersTo, Row, Spellings, Switches, Traits
from tischrunde.rulebook.tables.creatures import AttackName, Darkvision, NaturalDamage
from tischrunde.rulesets.kerr.tables.field_types import (
    Amount,
    Dexterity,
    Intelligence,
    Movement,
    Protection,
    Strength,
)


class Species(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement
    traits: Traits = ()


Skills = Annotated[tuple[str, ...], RefersTo("skills"), Spellings("Fertigkeiten")]
Weapons = Annotated[tuple[str, ...], RefersTo("weapons"), Spellings("Waffen")]
WornArmour = Annotated[str | None, RefersTo("armour"), Spellings("Rüstung", "armor")]
CarriedShield = Annotated[str | None, RefersTo("shields"), Spellings("Schild")]


class Profession(Row):
    """Suggestions for a new character's points, skills and gear. None of them binds."""

    st: Annotated[
        Amount,
        Label("Anteil ST", "Share of ST"),
        Hint(
            "Die freien Punkte werden im Verhältnis der drei Anteile vorgeschlagen.",
            "The free points are suggested in the ratio of the three shares.",
        ),
    ] = 1
    dx: Annotated[Amount, Label("Anteil DX", "Share of DX")] = 1
    iq: Annotated[Amount, Label("Anteil IQ", "Share of IQ")] = 1
    skills: Skills = ()
    weapons: Annotated[
        Weapons,
        Hint(
            "Vorgeschlagen wird die erste, für die die ST reicht.",
            "The first that the character is strong enough for is suggested.",
        ),
    ] = ()
    armour: WornArmour = None
    shield: CarriedShield = None
    goods: Annotated[tuple[str, ...], RefersTo("goods"), Spellings("Waren")] = ()


class Creature(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement
    protection: Protection = 0
    attack: AttackName = Name("Angriff", "Attack")
    damage: NaturalDamage = None
    dive: Annotated[
        Dice | None,
        Label("Sturzflug", "Dive"),
        Hint(
            "Der Schaden beim Stürmen, anstelle des gewöhnlichen.",
            "The damage of its charge, in place of the usual one.",
        ),
    ] = None
    flies: Annotated[bool, Spellings("fliegt")] = False
    material: Annotated[
        str,
        RefersTo("materials"),
        Hint(
            "Woraus der Körper besteht. Danach richtet sich die Wirkung mancher Schulen.",
            "What its body is made of. Some schools’ effect depends on it.",
        ),
    ] = "organic"
    skills: Skills = ()
    school: Annotated[str | None, RefersTo("schools"), Spellings("Schule")] = None
    spells: Annotated[tuple[str, ...], RefersTo("spells"), Spellings("Zauber")] = ()
    weapons: Annotated[Weapons, Hint("Die erste ist in der Hand.", "The first is in hand.")] = ()
    armour: WornArmour = None
    shield: CarriedShield = None
    darkvision: Darkvision = False
    traits: Traits = ()


class CreationRulings(Switches):
    topic = Name("Spiel-Persönlichkeiten", "Characters")

    creation_points: Annotated[
        Amount,
        Label("Startpunkte", "Starting points"),
        Hint(
            "Sie werden frei auf ST, DX und IQ verteilt.",
            "They are spread freely over ST, DX and IQ.",
        ),
    ]
    starting_money: Annotated[Price, Spellings("Startgeld")]
    starting_skills_per_iq: Annotated[
        Decimal,
        Field(ge=0, le=10),
        Label("Fertigkeiten pro IQ", "Skills per IQ"),
        Hint(
            "Bei 0,5 beginnt man mit halb so vielen Fertigkeiten, wie man IQ hat.",
            "At 0.5 a character starts with half as many skills as it has IQ.",
        ),
    ]
    companion_commands: Annotated[
        Amount,
        Label("Befehle für Tiere", "Commands for animals"),
        Hint(
            "So viele lernt ein Tier durch Tierdressur.",
            "How many an animal learns by animal training.",
        ),
    ]
