"""KERR's tables and switches. The values are in `data/`, in files named like these modules."""

# ruff: noqa: RUF012 (pydantic copies defaults)

from functools import cache, cached_property, partial
from importlib.resources import files
from typing import Annotated, Self

from tischrunde.dice import Check, Criticals, Dice
from tischrunde.rulebook import (
    BaseTables,
    Good,
    Label,
    Spellings,
    built_in_tables,
    tables_from_file,
)
from tischrunde.rulebook.mechanisms.tables import TablesWithMechanisms
from tischrunde.rulebook.tables.light import LightRulings
from tischrunde.rulebook.tables.objects import ObjectRulings
from tischrunde.rulesets.kerr.tables.beings import CreationRulings, Creature, Profession, Species
from tischrunde.rulesets.kerr.tables.fight import CheckRulings, MissileRulings, TurnRulings
from tischrunde.rulesets.kerr.tables.gear import Armour, Cover, Shield, Weapon
from tischrunde.rulesets.kerr.tables.life import LifeRulings
from tischrunde.rulesets.kerr.tables.magic import (
    Ambience,
    MagicItem,
    MagicRulings,
    Material,
    School,
    Spell,
)
from tischrunde.rulesets.kerr.tables.mechanisms import ConditionRow, Manoeuvre, Trait
from tischrunde.rulesets.kerr.tables.skills import LearningRulings, RidingRulings, Skill

RULES = "kerr"


class Rulings(
    LightRulings,
    LifeRulings,
    ObjectRulings,
    RidingRulings,
    LearningRulings,
    CreationRulings,
    MagicRulings,
    MissileRulings,
    TurnRulings,
    CheckRulings,
):
    """All switches and numbers. The last base's fields come first."""


class Tables(TablesWithMechanisms):
    rulings: Annotated[
        Rulings,
        Spellings("Auslegungen", "Regelungen", "Schalter"),
        Label("Schalter und Zahlen", "Switches and numbers"),
    ]
    species: Annotated[dict[str, Species], Spellings("Spezies")]
    skills: Annotated[dict[str, Skill], Spellings("Fertigkeiten")]
    goods: Annotated[dict[str, Good], Spellings("Waren", "Gegenstände", "Preistabelle")]
    weapons: Annotated[dict[str, Weapon], Spellings("Waffen")]
    armour: Annotated[dict[str, Armour], Spellings("Rüstungen", "Rüstung", "armor")]
    shields: Annotated[dict[str, Shield], Spellings("Schilde")]
    materials: Annotated[dict[str, Material], Spellings("Materialien")]
    ambiences: Annotated[
        dict[str, Ambience], Spellings("Ambiente"), Label("Ambienten", "Ambiences")
    ]
    spells: Annotated[dict[str, Spell], Spellings("Zauber", "Zaubersprüche")]
    schools: Annotated[dict[str, School], Label("Schulen", "Schools")]
    magic_items: Annotated[dict[str, MagicItem], Spellings("magische Gegenstände")]
    professions: Annotated[dict[str, Profession], Spellings("Professionen")]
    creatures: Annotated[dict[str, Creature], Spellings("Kreaturen", "Wesen")]
    traits: Annotated[dict[str, Trait], Spellings("Eigenschaften", "Merkmale")] = {}
    conditions: Annotated[dict[str, ConditionRow], Spellings("Zustände")] = {}
    manoeuvres: Annotated[dict[str, Manoeuvre], Spellings("Manöver", "maneuvers")] = {}

    @classmethod
    @cache
    def built_in(cls) -> Self:
        return built_in_tables(cls, files("tischrunde.rulesets.kerr") / "data")

    @cached_property
    def checks(self) -> dict[tuple[Dice, int], Check]:
        """A cache of the checks made so far, by dice and target number."""
        return {}

    def criticals(self, dice_count: int) -> Criticals | None:
        if dice_count == 3:
            return Criticals(**dict(self.rulings.three_dice))
        if dice_count == 4 and self.rulings.four_dice_criticals:
            return Criticals(**dict(self.rulings.four_dice))
        return None


load_tables = partial(tables_from_file, Tables, RULES)
