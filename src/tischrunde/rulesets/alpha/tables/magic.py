"""Spells and miscasts, made of parts that a house rule can combine anew."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Language, Localizable, Name, Refusal, Signed, _
from tischrunde.rulebook import (
    ChoiceLabels,
    Findable,
    Hint,
    Label,
    Model,
    OnlyFor,
    Row,
    ShownAs,
    Spellings,
)
from tischrunde.rulebook.tables.outline import columns, incomplete_effect

MAX_MISCAST_ROLL = 100
MODIFIER_NAMES = {
    "attack": Name("Angriff", "attack"),
    "armour": Name("Rüstung", "armour"),
    "save": Name("Rettungswürfel", "save dice"),
}
"""What a modifier applies to. These are `Name`s, as a stored condition's name may hold them."""


class Effect(Model):
    """One thing that a spell or a miscast does."""

    kind: Annotated[
        Literal["damage", "healing", "modifier", "condition", "text"],
        Spellings("Art"),
        ChoiceLabels(
            damage=("Schaden", "damage"),
            healing=("Heilung", "healing"),
            modifier=("Bonus oder Abzug", "bonus or penalty"),
            condition=("Zustand", "condition"),
            text=("Text zum Vorlesen", "text to read out"),
        ),
    ]
    dice: Annotated[Dice | None, Spellings("Würfel"), OnlyFor("damage", "healing")] = None
    save: Annotated[
        bool,
        OnlyFor("damage", "modifier", "condition"),
        Label("Rettungswurf", "Save"),
        Hint(
            "Vollständige Rettung gegen Magia wehrt ab, teilweise mindert Schaden oder Dauer.",
            "A full save against Magia avoids it. A partial one lessens damage or rounds.",
        ),
    ] = False
    modifier: Annotated[
        int,
        Field(ge=-99, le=99),
        ShownAs(Signed),
        OnlyFor("modifier"),
        Label("Modifikator", "Modifier"),
        Hint(
            "Ein Abzug hat ein Minus. Bei Rettungswürfen zählt er Würfel.",
            "A penalty has a minus. For saves it counts dice.",
        ),
    ] = 0
    applies_to: Annotated[
        Literal["attack", "armour", "save"],
        Spellings("gilt für"),
        OnlyFor("modifier"),
        ChoiceLabels(
            attack=("Angriffe", "attacks"),
            armour=("Rüstung", "armour"),
            save=("Rettungswürfe", "saves"),
        ),
    ] = "attack"
    rounds: Annotated[
        int,
        Field(ge=0, le=999),
        Spellings("Dauer", "turns"),
        OnlyFor("modifier", "condition"),
        Label("Runden", "Rounds"),
        Hint(
            "Die Dauer nach der laufenden Runde. 0 hält, bis es jemand aufhebt.",
            "How long it lasts after the present round. 0 lasts until it is taken off.",
        ),
    ] = 0
    text: Annotated[
        Name | None,
        OnlyFor("modifier", "condition", "text"),
        Label("Beschreibung", "Text"),
        Hint(
            "Was vorgelesen wird, oder der Name des Zustands, wenn er anders heißt.",
            "What is read out, or the condition’s name if it is not the row’s.",
        ),
    ] = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needs = {"damage": "dice", "healing": "dice", "modifier": "modifier", "text": "text"}
        if (needed := needs.get(self.kind)) and not getattr(self, needed):
            raise incomplete_effect(self, needed)
        if self.save and self.kind in ("healing", "text"):
            raise Refusal(
                "pointless-save",
                "There is no save against an effect of the kind “{kind}”. Remove “{key}”.",
                kind=columns(Effect)["kind"].choices[self.kind],
                key=columns(Effect)["save"].label,
            )
        return self

    def localize(self, language: Language) -> str:
        return language(self.description(_("a condition")))

    def description(self, name: Localizable) -> Localizable:
        """The effect in a few words. `name` stands in for a condition without a text."""
        what = self.text or name
        if self.kind == "damage" and self.dice:
            what = _("damage {blow}", blow=self.dice)
        elif self.kind == "healing" and self.dice:
            what = _("heals {dice} HP", dice=self.dice)
        elif self.kind != "text":
            if self.kind == "modifier":
                what = Joined((MODIFIER_NAMES[self.applies_to], Signed(self.modifier)), " ")
            if self.rounds == 1:
                what = _("{what} until the next round ends", what=what)
            elif self.rounds:
                what = _("{what} for {rounds} more rounds", what=what, rounds=self.rounds)
        return _("{what} (save against Magia)", what=what) if self.save else what


Effects = Annotated[tuple[Effect, ...], Field(max_length=10), Spellings("Wirkungen", "Wirkung")]


class Spell(Findable):
    target: Annotated[
        Literal["enemy", "friend", "self"],
        Spellings("Ziel"),
        ChoiceLabels(
            enemy=("Gegner", "an enemy"),
            friend=("Freund oder man selbst", "a friend or oneself"),
            self=("man selbst", "oneself"),
        ),
    ]
    range: Annotated[
        int | None,
        Field(ge=0, le=999),
        Label("Reichweite", "Range"),
        Hint(
            "In Hex. Ohne Angabe so weit, wie man sieht.",
            "In hexes. Without one, as far as one can see.",
        ),
    ] = None
    radius: Annotated[
        int,
        Field(ge=0, le=99),
        Label("Umkreis", "Radius"),
        Hint(
            "Trifft auch alle, die dem Ziel so nah sind, ob Freund oder Feind.",
            "It also reaches everyone this near the target, whatever their side.",
        ),
    ] = 0
    effects: Effects

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A spell needs at least one effect. Add one.")
        return self


class Miscast(Row):
    number: Annotated[
        int,
        Field(ge=1, le=MAX_MISCAST_ROLL),
        Spellings("Zahl"),
        Label("Wurf", "Roll"),
        Hint(
            "Die höchste Zahl bestimmt den Würfel. Eine Lücke gehört zur nächsthöheren Zeile.",
            "The highest number sets the die. A gap belongs to the next higher row.",
        ),
    ]
    effects: Annotated[
        Effects, Hint("Sie treffen, wer zaubern wollte.", "They fall on the caster.")
    ] = ()

    @classmethod
    def new_row_defaults(cls, rows: Mapping[str, Self]) -> dict[str, Any]:
        return {"number": free_number(rows)}


def free_number(miscasts: Mapping[str, Miscast]) -> int | None:
    taken = {row.number for row in miscasts.values() if not row.retired}
    return next((number for number in range(1, MAX_MISCAST_ROLL + 1) if number not in taken), None)
