"""Schools, spells and magic items, all made of parts that a house rule can combine anew."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.rulebook import Good, Model, OnlyFor, RefersTo, Row, Spelled
from tischrunde.rulesets.kerr.tables.kinds import Adjustment, Amount, DiceCount
from tischrunde.wording import Name, Refusal


class Material(Row):
    pass


class Ambience(Row):
    pass


class School(Row):
    """Without ambiences it gathers alike everywhere, and without materials it works alike."""

    ambiences: Annotated[tuple[str, ...], RefersTo("ambiences"), Spelled("Ambiente")] = ()
    iq_bonus: Annotated[Adjustment, Spelled("IQ-Bonus")] = 3
    iq_penalty: Annotated[Adjustment, Spelled("IQ-Malus")] = -3
    materials: Annotated[tuple[str, ...], RefersTo("materials"), Spelled("Materialien")] = ()
    effect_bonus: Annotated[Adjustment, Spelled("Wirkungsbonus")] = 3
    effect_penalty: Annotated[Adjustment, Spelled("Wirkungsmalus")] = -3

    def gathering_in(self, ambience: str | None) -> int:
        if not self.ambiences:
            return 0
        return self.iq_bonus if ambience in self.ambiences else self.iq_penalty

    def effect_on(self, material: str) -> int:
        if not self.materials:
            return 0
        return self.effect_bonus if material in self.materials else self.effect_penalty


class Effect(Model):
    """One thing that a spell does. Charges multiply its dice, its modifier or else its turns."""

    kind: Annotated[
        Literal["damage", "healing", "modifier", "condition", "sense_movement", "text"],
        Spelled("Art"),
    ]
    dice: Annotated[Dice | None, Spelled("Würfel"), OnlyFor("damage", "healing")] = None
    """Damage without dice is the switch `energy_ball_damage`."""
    modifier: Annotated[Adjustment, Spelled("Modifikator"), OnlyFor("modifier")] = 0
    attribute: Annotated[
        Literal["st", "dx", "iq"] | None, Spelled("Attribut"), OnlyFor("modifier")
    ] = None
    """The checks that the modifier bears on. Without it, all."""
    turns: Annotated[Amount, Spelled("Spielzüge", "Dauer"), OnlyFor("modifier", "condition")] = 0
    """The turns that it lasts after the present one. 0 lasts until it is taken off."""
    text: Annotated[
        Name | None, Spelled("Beschreibung"), OnlyFor("modifier", "condition", "text")
    ] = None
    """What the game master reads, or the name of a condition if it is not the spell's."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needed = {"healing": "dice", "modifier": "modifier", "text": "text"}.get(self.kind)
        if needed and not getattr(self, needed):
            raise Refusal(
                "incomplete-effect",
                "An effect of the kind “{kind}” needs “{key}”. Add it.",
                kind=self.kind,
                key=needed,
            )
        return self


class Spell(Row):
    release: Annotated[Literal["aimed", "iq", "at_once"], Spelled("Umsetzung")]
    """Aimed like a missile, with a check against IQ, or without a check."""
    target: Annotated[Literal["enemy", "friend", "self", "anyone", "around"], Spelled("Ziel")]
    """A friend may be the caster. "around" is everyone else in range."""
    range: Annotated[Amount | None, Spelled("Reichweite")] = None
    """In hexes. Without it, as far as one can see."""
    range_per_charge: Annotated[bool, Spelled("Reichweite pro Ladung")] = False
    effects: Annotated[tuple[Effect, ...], Field(max_length=10), Spelled("Wirkungen", "Wirkung")]
    common: Annotated[bool, Spelled("allgemein bekannt")] = False
    """Every field mage knows it."""
    own_form: Annotated[bool, Spelled("eigene Form")] = False
    """It looks as each mage has chosen."""

    @property
    def targeted(self) -> bool:
        return self.target not in ("self", "around")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A spell needs at least one effect. Add one.")
        if self.release == "aimed" and not self.targeted:
            raise Refusal(
                "nothing-to-aim-at",
                "An aimed spell needs one target. Choose “enemy”, “friend” or “anyone”.",
            )
        senses = any(effect.kind == "sense_movement" for effect in self.effects)
        if self.range is None and (senses or self.target == "around"):
            raise Refusal("no-range", "A spell that works all around needs a range. Add one.")
        return self


class MagicItem(Good):
    """Potions are counted in portions, so that they can be shared."""

    kind: Annotated[Literal["shard", "orb", "potion"], Spelled("Art")]
    spell: Annotated[str | None, RefersTo("spells"), Spelled("Zauber", "Zauberspruch")] = None
    """A shard without one is blank."""
    bundle: Annotated[int, Field(ge=1, le=999), Spelled("Portionen", "portions", "Stückzahl")] = 1

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.spell is None and self.kind != "shard":
            raise Refusal("no-spell", "An orb or a potion needs a spell. Add one.")
        return self


class MagicRulings(Model):
    most_charges: Annotated[DiceCount, Spelled("höchste Ladung")]
    backlash: Annotated[Literal["any_failure", "overload_only"], Spelled("Rückschlag")]
    backlash_damage: Annotated[Dice, Spelled("Rückschlag-Schaden")]
    """For each turn of gathering."""
    energy_ball_damage: Annotated[Dice, Spelled("Energieball-Schaden")]
