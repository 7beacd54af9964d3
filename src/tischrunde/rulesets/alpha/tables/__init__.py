"""Alpha's tables and switches. The values are in `data/`."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from tischrunde.i18n import Refusal, _
from tischrunde.rulebook import (
    BaseTables,
    Called,
    Good,
    Spelled,
    built_in_tables,
    read_toml,
    with_house_rules,
)
from tischrunde.rulesets.alpha.tables.bands import Band
from tischrunde.rulesets.alpha.tables.creatures import CharacterClass, Creature, Skill
from tischrunde.rulesets.alpha.tables.gear import Armour, Shield, Weapon
from tischrunde.rulesets.alpha.tables.kinds import SCORES
from tischrunde.rulesets.alpha.tables.magic import Miscast, Spell, free_number
from tischrunde.rulesets.alpha.tables.rulings import Rulings

__all__ = [
    "RULES",
    "Armour",
    "CharacterClass",
    "Creature",
    "Miscast",
    "Shield",
    "Skill",
    "Spell",
    "Tables",
    "Weapon",
    "load_tables",
]

RULES = "alpha"


class Tables(BaseTables):
    rulings: Annotated[
        Rulings,
        Spelled("Auslegungen", "Regelungen", "Schalter"),
        Called("Schalter und Zahlen", "Switches and numbers"),
    ]
    bands: Annotated[
        dict[str, Band],
        Spelled("Attribute", "attributes"),
        Called("Attributstabellen", "Attribute tables"),
    ]
    classes: Annotated[dict[str, CharacterClass], Spelled("Klassen")]
    skills: Annotated[dict[str, Skill], Spelled("Fähigkeiten")]
    goods: Annotated[dict[str, Good], Spelled("Waren", "Gegenstände")]
    weapons: Annotated[dict[str, Weapon], Spelled("Waffen")]
    armour: Annotated[dict[str, Armour], Spelled("Rüstungen", "Rüstung", "armor")]
    shields: Annotated[dict[str, Shield], Spelled("Schilde")]
    spells: Annotated[dict[str, Spell], Spelled("Zauber", "Zaubersprüche")]
    miscasts: Annotated[dict[str, Miscast], Spelled("Fehlzauber", "Fehlzaubertabelle")]
    creatures: Annotated[dict[str, Creature], Spelled("Kreaturen", "Wesen")]

    @classmethod
    @cache
    def built_in(cls) -> Self:
        return built_in_tables(cls, files("tischrunde.rulesets.alpha") / "data")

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


def load_tables(house_rules: Path | None = None) -> Tables:
    if house_rules is None:
        return Tables.built_in()
    return with_house_rules(Tables.built_in(), read_toml(house_rules), str(house_rules), RULES)
