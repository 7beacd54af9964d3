"""KERR's tables and switches. The values are in `data/`."""

from decimal import Decimal
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Criticals, Dice
from tischrunde.rulebook import (
    BaseTables,
    Model,
    Price,
    RefersTo,
    Row,
    Spelled,
    Ware,
    built_in_tables,
    read_toml,
    with_house_rules,
)
from tischrunde.wording import Name, Refusal

RULES = "kerr"

Score = Annotated[int, Field(ge=1, le=999)]
Amount = Annotated[int, Field(ge=0, le=999)]
Adjustment = Annotated[int, Field(ge=-99, le=99)]
DiceCount = Annotated[int, Field(ge=1, le=10)]

Strength = Annotated[Score, Spelled("Stärke", "strength")]
Dexterity = Annotated[Score, Spelled("Geschicklichkeit", "dexterity")]
Intelligence = Annotated[Score, Spelled("Intelligenz", "intelligence")]
Movement = Annotated[int, Field(ge=0, le=99), Spelled("Bewegung", "movement")]
Protection = Annotated[Amount, Spelled("Schutz")]
Damage = Annotated[Dice, Spelled("Schaden")]


class Species(Row):
    st: Strength
    dx: Dexterity
    iq: Intelligence
    ma: Movement


class Skill(Row):
    min_iq: Annotated[Amount, Spelled("Mindest-IQ", "IQ")]
    attribute: Annotated[Literal["st", "dx", "iq"], Spelled("Attribut")] = "dx"


class Good(Ware):
    bundle: Annotated[Score, Spelled("Stückzahl", "Bündel")] = 1
    """How many pieces the price buys."""


class Weapon(Ware):
    min_st: Annotated[Amount, Spelled("Mindest-ST", "Mindeststärke")]
    damage: Damage
    two_handed_damage: Annotated[Dice | None, Spelled("Schaden zweihändig", "Zweihandschaden")] = (
        None
    )
    """For a one-handed weapon that may also be held in both hands."""
    hands: Annotated[Literal[1, 2], Spelled("Hände")] = 1
    skill: Annotated[str, RefersTo("skills"), Spelled("Fertigkeit", "Talent")]
    missile: Annotated[bool, Spelled("Fernwaffe", "Fernkampfwaffe")] = False
    throwable: Annotated[bool, Spelled("werfbar")] = False
    charge_factor: Annotated[int, Field(ge=1, le=10), Spelled("Sturmfaktor", "Charge")] = 1
    ammunition: Annotated[str | None, RefersTo("goods"), Spelled("Munition")] = None
    loading_turns: Annotated[Amount, Spelled("Ladezeit")] = 0


class Cover(Ware):
    """What armour and shields share. `dx` and `ma` are added to the wearer's."""

    protection: Protection
    dx: Annotated[Adjustment, Spelled("DX adj", "adj. DX", "Geschicklichkeit")] = 0
    ma: Annotated[Adjustment, Spelled("MA adj", "adj. MA", "Bewegung")] = 0


class Armour(Cover):
    can_swim: Annotated[bool, Spelled("Schwimmen", "kann schwimmen")] = True


class Shield(Cover):
    pass


class School(Row):
    pass


class Material(Row):
    pass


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
    material: Annotated[str, RefersTo("materials")] = "organic"


class Thresholds(Model):
    """The highest total for each kind of success, and the lowest for each kind of failure."""

    triple: Annotated[Amount, Spelled("dreifach")]
    double: Annotated[Amount, Spelled("doppelt")]
    success: Annotated[Amount, Spelled("Erfolg")]
    failure: Annotated[Amount, Spelled("Misserfolg")]
    fumble: Annotated[Amount, Spelled("Patzer")]
    disaster: Annotated[Amount, Spelled("Katastrophe", "Desaster")]

    @model_validator(mode="after")
    def _rise(self) -> Self:
        lucky, unlucky = self.success, self.failure
        if not self.triple <= self.double <= lucky < unlucky <= self.fumble <= self.disaster:
            raise Refusal(
                "thresholds_unordered",
                "Keep this order: triple ≤ double ≤ success < failure ≤ fumble ≤ disaster.",
            )
        return self


class Rulings(Model):
    creation_points: Annotated[Amount, Spelled("Startpunkte")]
    starting_money: Annotated[Price, Spelled("Startgeld")]
    starting_skills_per_iq: Annotated[Decimal, Field(ge=0, le=10), Spelled("Fertigkeiten pro IQ")]

    check_dice: Annotated[DiceCount, Spelled("Probenwürfel")]
    missing_skill: Annotated[int, Field(ge=-99, le=0), Spelled("fehlende Fertigkeit")]
    three_dice: Annotated[Thresholds, Spelled("drei Würfel")]
    four_dice: Annotated[Thresholds, Spelled("vier Würfel")]
    four_dice_criticals: Annotated[bool, Spelled("kritisch mit vier Würfeln")]

    dead_below: Annotated[int, Field(ge=-999, le=1), Spelled("tot unter")]
    below_min_st: Annotated[Literal["unusable", "dx_penalty"], Spelled("unter Mindest-ST")]
    unarmed_damage: Annotated[Dice, Spelled("waffenloser Schaden")]

    initiative_die: Annotated[Dice, Spelled("Initiativewürfel")]
    side_order: Annotated[Literal["move_then_attack", "figure_by_figure"], Spelled("Zugfolge")]
    short_move: Annotated[Amount, Spelled("kurze Bewegung")]
    difficult_ground: Annotated[Score, Spelled("schwieriges Gelände")]
    dodge_dice: Annotated[DiceCount, Spelled("Ausweichwürfel")]
    dodge_covers: Annotated[Literal["turn", "one_attack"], Spelled("Ausweichen gilt")]
    late_dodge: Annotated[bool, Spelled("spätes Ausweichen")]
    disengage: Annotated[Literal["next_attack", "parting_blow"], Spelled("Lösen")]
    disengage_bonus: Annotated[Adjustment, Spelled("Bonus beim Lösen")]
    forced_retreats: Annotated[bool, Spelled("erzwungene Rückzüge")]

    range_step: Annotated[Score, Spelled("Entfernungsschritt")]
    default_shots: Annotated[Amount, Spelled("Startmunition")]
    friendly_fire_checks: Annotated[Literal["one", "per_friend"], Spelled("Rettungswürfe")]

    backlash: Annotated[Literal["any_failure", "overload_only"], Spelled("Rückschlag")]
    energy_ball_damage: Annotated[Dice, Spelled("Energieball-Schaden")]

    first_aid: Annotated[Amount, Spelled("Erste Hilfe")]
    rest_per_day: Annotated[Amount, Spelled("Erholung pro Tag")]

    @model_validator(mode="after")
    def _ties_end(self) -> Self:
        if len(self.initiative_die.outcomes) < 2:
            raise Refusal(
                "constant_initiative",
                "With this initiative_die every roll is a tie. Use dice with several results.",
            )
        return self


class Tables(BaseTables):
    rulings: Annotated[Rulings, Spelled("Auslegungen", "Regelungen", "Schalter")]
    species: Annotated[dict[str, Species], Spelled("Spezies")]
    skills: Annotated[dict[str, Skill], Spelled("Fertigkeiten")]
    goods: Annotated[dict[str, Good], Spelled("Waren", "Gegenstände", "Preistabelle")]
    weapons: Annotated[dict[str, Weapon], Spelled("Waffen")]
    armour: Annotated[dict[str, Armour], Spelled("Rüstungen", "Rüstung", "armor")]
    shields: Annotated[dict[str, Shield], Spelled("Schilde")]
    schools: Annotated[dict[str, School], Spelled("Schulen")]
    materials: Annotated[dict[str, Material], Spelled("Materialien")]
    creatures: Annotated[dict[str, Creature], Spelled("Kreaturen", "Wesen")]

    def criticals(self, dice_count: int) -> Criticals | None:
        if dice_count == 3:
            return Criticals(**dict(self.rulings.three_dice))
        if dice_count == 4 and self.rulings.four_dice_criticals:
            return Criticals(**dict(self.rulings.four_dice))
        return None


def load_tables(house_rules: Path | None = None) -> Tables:
    if house_rules is None:
        return _built_in()
    return with_house_rules(_built_in(), read_toml(house_rules), str(house_rules), RULES)


@cache
def _built_in() -> Tables:
    return built_in_tables(Tables, files("tischrunde.rulesets.kerr") / "data")
