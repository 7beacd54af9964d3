"""Spells and miscasts, made of parts that a house rule can combine anew."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, OnlyFor, Row, Spelled
from tischrunde.wording import Name, Refusal


class Effect(Model):
    """One thing that a spell or a miscast does."""

    kind: Annotated[Literal["damage", "healing", "modifier", "condition", "text"], Spelled("Art")]
    dice: Annotated[Dice | None, Spelled("Würfel"), OnlyFor("damage", "healing")] = None
    save: Annotated[bool, Spelled("Rettungswurf"), OnlyFor("damage", "modifier", "condition")] = (
        False
    )
    """A full save against Magia avoids it. A partial one halves damage, or else the rounds."""
    modifier: Annotated[int, Field(ge=-99, le=99), Spelled("Modifikator"), OnlyFor("modifier")] = 0
    applies_to: Annotated[
        Literal["attack", "armour", "save"], Spelled("gilt für"), OnlyFor("modifier")
    ] = "attack"
    """What the modifier bears on. For saves it counts dice."""
    rounds: Annotated[
        int,
        Field(ge=0, le=999),
        Spelled("Runden", "Dauer", "turns"),
        OnlyFor("modifier", "condition"),
    ] = 0
    """The rounds that it lasts after the present one. 0 lasts until it is taken off."""
    text: Annotated[
        Name | None, Spelled("Beschreibung"), OnlyFor("modifier", "condition", "text")
    ] = None
    """What is read out, or the name of a condition if it is not the row's."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needs = {"damage": "dice", "healing": "dice", "modifier": "modifier", "text": "text"}
        if (needed := needs.get(self.kind)) and not getattr(self, needed):
            raise Refusal(
                "incomplete-effect",
                "An effect of the kind “{kind}” needs “{key}”. Add it.",
                kind=self.kind,
                key=needed,
            )
        if self.save and self.kind in ("healing", "text"):
            raise Refusal(
                "pointless-save",
                "There is no save against an effect of the kind “{kind}”. Remove “save”.",
                kind=self.kind,
            )
        return self


Effects = Annotated[tuple[Effect, ...], Field(max_length=10), Spelled("Wirkungen", "Wirkung")]


class Spell(Row):
    target: Annotated[Literal["enemy", "friend", "self"], Spelled("Ziel")]
    """A friend may be the caster."""
    range: Annotated[int | None, Field(ge=0, le=999), Spelled("Reichweite")] = None
    """In hexes. Without it, as far as one can see."""
    radius: Annotated[int, Field(ge=0, le=99), Spelled("Umkreis")] = 0
    """It also reaches everyone this near the target, whatever their side."""
    effects: Effects

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A spell needs at least one effect. Add one.")
        return self


class Miscast(Row):
    """The die has as many sides as the highest number. A gap belongs to the next higher row."""

    number: Annotated[int, Field(ge=1, le=100), Spelled("Zahl", "Wurf")]
    effects: Effects = ()
    """They fall on the caster."""
