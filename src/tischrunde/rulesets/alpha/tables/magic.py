"""Spells and miscasts, made of parts that a house rule can combine anew."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Refusal
from tischrunde.rulebook import (
    ChoiceLabels,
    Findable,
    Hint,
    Label,
    Row,
    Spellings,
)
from tischrunde.rulebook.mechanisms.scopes import SPELL_SCOPE, Scope
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulesets.alpha.tables.mechanisms import Effects

MAX_MISCAST_ROLL = 100


class Spell(Findable):
    effect_scope: ClassVar[Scope] = SPELL_SCOPE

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
        self.effect_scope.require(self.effects, label_of(Spell, "effects"))
        return self


class Miscast(Row):
    effect_scope: ClassVar[Scope] = SPELL_SCOPE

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

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        self.effect_scope.require(self.effects, label_of(Miscast, "effects"))
        return self

    @classmethod
    def new_row_defaults(cls, rows: Mapping[str, Self]) -> dict[str, Any]:
        return {"number": free_number(rows)}


def free_number(miscasts: Mapping[str, Miscast]) -> int | None:
    taken = {row.number for row in miscasts.values() if not row.retired}
    return next((number for number in range(1, MAX_MISCAST_ROLL + 1) if number not in taken), None)
