"""KERR's tables and switches. The values are in `data/`, in files named like these modules."""

from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Self

from tischrunde.dice import Check, Criticals, Dice
from tischrunde.rulebook import (
    BaseTables,
    Called,
    Good,
    Spelled,
    built_in_tables,
    read_toml,
    with_house_rules,
)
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
from tischrunde.rulesets.kerr.tables.skills import LearningRulings, Skill

__all__ = [
    "RULES",
    "Ambience",
    "Armour",
    "Cover",
    "Creature",
    "MagicItem",
    "Profession",
    "School",
    "Shield",
    "Skill",
    "Species",
    "Spell",
    "Tables",
    "Weapon",
    "load_tables",
]

RULES = "kerr"


class Rulings(
    LifeRulings,
    LearningRulings,
    CreationRulings,
    MagicRulings,
    MissileRulings,
    TurnRulings,
    CheckRulings,
):
    """All switches and numbers. The last base's fields come first."""


class Tables(BaseTables):
    rulings: Annotated[
        Rulings,
        Spelled("Auslegungen", "Regelungen", "Schalter"),
        Called("Schalter und Zahlen", "Switches and numbers"),
    ]
    species: Annotated[dict[str, Species], Spelled("Spezies")]
    skills: Annotated[dict[str, Skill], Spelled("Fertigkeiten")]
    goods: Annotated[dict[str, Good], Spelled("Waren", "Gegenstände", "Preistabelle")]
    weapons: Annotated[dict[str, Weapon], Spelled("Waffen")]
    armour: Annotated[dict[str, Armour], Spelled("Rüstungen", "Rüstung", "armor")]
    shields: Annotated[dict[str, Shield], Spelled("Schilde")]
    materials: Annotated[dict[str, Material], Spelled("Materialien")]
    ambiences: Annotated[dict[str, Ambience], Spelled("Ambiente"), Called("Ambienten", "Ambiences")]
    spells: Annotated[dict[str, Spell], Spelled("Zauber", "Zaubersprüche")]
    schools: Annotated[dict[str, School], Called("Schulen", "Schools")]
    magic_items: Annotated[dict[str, MagicItem], Spelled("magische Gegenstände")]
    professions: Annotated[dict[str, Profession], Spelled("Professionen")]
    creatures: Annotated[dict[str, Creature], Spelled("Kreaturen", "Wesen")]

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


def load_tables(house_rules: Path | None = None) -> Tables:
    if house_rules is None:
        return Tables.built_in()
    return with_house_rules(Tables.built_in(), read_toml(house_rules), str(house_rules), RULES)
