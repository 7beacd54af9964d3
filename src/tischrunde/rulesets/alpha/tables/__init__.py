"""Alpha's tables and switches. The values are in `data/`."""

# ruff: noqa: RUF012 (pydantic copies defaults)

from functools import cache, partial
from importlib.resources import files
from typing import Annotated, Self

from pydantic import model_validator

from tischrunde.i18n import Refusal, _
from tischrunde.rulebook import (
    BaseTables,
    Good,
    Label,
    Spellings,
    built_in_tables,
    tables_from_file,
)
from tischrunde.rulebook.mechanisms.tables import TablesWithMechanisms
from tischrunde.rulesets.alpha.tables.bands import Band
from tischrunde.rulesets.alpha.tables.creatures import CharacterClass, Creature, Skill
from tischrunde.rulesets.alpha.tables.field_types import SCORES
from tischrunde.rulesets.alpha.tables.gear import Armour, Shield, Weapon
from tischrunde.rulesets.alpha.tables.magic import Miscast, Spell, free_number
from tischrunde.rulesets.alpha.tables.mechanisms import ConditionRow, Manoeuvre, Material, Trait
from tischrunde.rulesets.alpha.tables.rulings import Rulings

RULES = "alpha"
HORSE = "horse"


class Tables(TablesWithMechanisms):
    rulings: Annotated[
        Rulings,
        Spellings("Auslegungen", "Regelungen", "Schalter"),
        Label("Schalter und Zahlen", "Switches and numbers"),
    ]
    bands: Annotated[
        dict[str, Band],
        Spellings("Attribute", "attributes"),
        Label("Attributstabellen", "Attribute tables"),
    ]
    classes: Annotated[dict[str, CharacterClass], Spellings("Klassen")]
    skills: Annotated[dict[str, Skill], Spellings("Fähigkeiten")]
    goods: Annotated[dict[str, Good], Spellings("Waren", "Gegenstände")]
    weapons: Annotated[dict[str, Weapon], Spellings("Waffen")]
    armour: Annotated[dict[str, Armour], Spellings("Rüstungen", "Rüstung", "armor")]
    shields: Annotated[dict[str, Shield], Spellings("Schilde")]
    spells: Annotated[dict[str, Spell], Spellings("Zauber", "Zaubersprüche")]
    miscasts: Annotated[dict[str, Miscast], Spellings("Fehlzauber", "Fehlzaubertabelle")]
    materials: Annotated[dict[str, Material], Spellings("Materialien")] = {}
    creatures: Annotated[dict[str, Creature], Spellings("Kreaturen", "Wesen")]
    traits: Annotated[dict[str, Trait], Spellings("Eigenschaften", "Merkmale")] = {}
    conditions: Annotated[dict[str, ConditionRow], Spellings("Zustände")] = {}
    manoeuvres: Annotated[dict[str, Manoeuvre], Spellings("Manöver", "maneuvers")] = {}

    @classmethod
    @cache
    def built_in(cls) -> Self:
        return built_in_tables(cls, files("tischrunde.rulesets.alpha") / "data")

    def with_later_rulings(self) -> Self:
        """Tables that predate riding also get the horse, since they have nothing else to ride."""
        tables, ours = super().with_later_rulings(), self.built_in()
        if "mount_might" in self.rulings.model_fields_set or HORSE in self.creatures:
            return tables
        path = f"creatures.{HORSE}"
        return tables.model_copy(
            update={
                "creatures": {**tables.creatures, HORSE: ours.creatures[HORSE]},
                "origins": {**tables.origins, path: ours._origin(path)},
            }
        )

    def band(self, score: int) -> Band:
        return self._bands_with(score)[0]

    def _bands_with(self, score: int) -> list[Band]:
        return [b for b in self.bands.values() if b.lowest <= score <= b.highest and not b.retired]

    @model_validator(mode="after")
    def _every_score_has_one_band(self) -> Self:
        for score in SCORES:
            if (count := len(self._bands_with(score))) != 1:
                raise Refusal(
                    "bad-bands",
                    "The attribute tables have {count} rows for {score}. "
                    "Set “From” and “To” so that there is exactly one.",
                    count=count,
                    score=score,
                )
        return self

    @model_validator(mode="after")
    def _every_roll_has_one_miscast(self) -> Self:
        holders: dict[int, Miscast] = {}
        for row in (row for row in self.miscasts.values() if not row.retired):
            if (holder := holders.setdefault(row.number, row)) is not row:
                free = free_number(self.miscasts)
                raise Refusal(
                    "number-taken",
                    "“{holder}” and “{row}” would both have the roll {number}. {fix}",
                    holder=holder,
                    row=row,
                    number=row.number,
                    fix=_("Choose a free one, such as {number}, or retire one row.", number=free)
                    if free
                    else _("Retire one row."),
                )
        return self


load_tables = partial(tables_from_file, Tables, RULES)
