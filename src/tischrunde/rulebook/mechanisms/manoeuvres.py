"""A manoeuvre: a new action with its check or contest, and the effects of success and failure."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Refusal, Signed
from tischrunde.rulebook.mechanisms.effects import MAX_EFFECTS, Effect, require_happenings
from tischrunde.rulebook.tables.outline import columns, label_of
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Hint,
    Label,
    RefersTo,
    Row,
    ShownAs,
    Spellings,
)

ATTACK, SKILL = "attack", "skill"
"""The checks that every rule set has for a manoeuvre, besides its own."""
CHECK_WORDS = {ATTACK: ("Angriffswurf", "attack roll"), SKILL: ("Fertigkeit", "the skill")}

CHECK = Label("Probe", "Check")
CHECK_HINT = Hint("Ohne Probe gelingt es immer.", "Without a check it always succeeds.")
AGAINST = Label("Gegen", "Against")
AGAINST_HINT = Hint(
    "Die Probe des Ziels. Das bessere Ergebnis gewinnt, bei Gleichstand das Ziel.",
    "The target’s check. The better result wins, and the target wins a tie.",
)
LIMITED = Field(max_length=MAX_EFFECTS)
SUCCESS = Label("Bei Erfolg", "On success")
SUCCESS_WORDS = Spellings("Erfolg", "Wirkungen", "effects")
FAILURE = Label("Bei Misserfolg", "On failure")
FAILURE_WORDS = Spellings("Misserfolg")


class Manoeuvre(Row):
    """Anyone may use it who has all that it needs.

    A rule set's subclass narrows its checks and effects to its own kinds.
    """

    skill: Annotated[
        str | None,
        RefersTo("skills"),
        Spellings("Fertigkeit", "Fähigkeit"),
        Label("Braucht die Fertigkeit", "Needs the skill"),
    ] = None
    weapons: Annotated[
        tuple[str, ...],
        RefersTo("weapons"),
        Spellings("Waffen"),
        Label("Braucht eine dieser Waffen", "Needs one of these weapons"),
    ] = ()
    shield: Annotated[
        bool, Spellings("Schild"), Label("Braucht einen Schild", "Needs a shield")
    ] = False
    good: Annotated[
        str | None,
        RefersTo("goods"),
        Spellings("Ware"),
        Label("Braucht die Ware", "Needs the good"),
    ] = None
    trait: Annotated[
        str | None,
        RefersTo("traits"),
        Spellings("Eigenschaft"),
        Label("Braucht die Eigenschaft", "Needs the trait"),
        Hint(
            "So bleibt es einer Kreatur, Spezies oder Klasse vorbehalten.",
            "This keeps it to a creature, a species or a class.",
        ),
    ] = None
    move: Annotated[
        Literal["none", "half", "full"],
        Spellings("Bewegung"),
        Label("Bewegung davor", "Move before it"),
        ChoiceLabels(none=("keine", "none"), half=("halbe", "half"), full=("ganze", "full")),
    ] = "half"
    target: Annotated[
        Literal["enemy", "friend", "self"],
        Spellings("Ziel"),
        ChoiceLabels(
            enemy=("Gegner", "an enemy"),
            friend=("Freund", "a friend"),
            self=("man selbst", "oneself"),
        ),
    ] = "enemy"
    reach: Annotated[
        int,
        Field(ge=1, le=99),
        Label("Reichweite", "Reach"),
        Hint("In Hex. 1 ist das Nachbarfeld.", "In hexes. 1 is the next hex."),
    ] = 1
    check: str | None = None
    modifier: Annotated[
        int, Field(ge=-20, le=20), ShownAs(Signed), Label("Modifikator", "Modifier")
    ] = 0
    against: str | None = None
    success: tuple[Effect, ...]
    failure: tuple[Effect, ...] = ()

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        model = type(self)
        if not self.success:
            raise self._lacks("success")
        for field in ("success", "failure"):
            require_happenings(getattr(self, field), label_of(model, field))
        if self.check is None and (self.against or self.modifier or self.failure):
            raise self._lacks("check")
        if self.check == SKILL and self.skill is None:
            raise self._lacks("skill")
        if self.check == ATTACK and self.against:
            raise self.misfit("check", "against")
        if self.target != "enemy" and (self.check == ATTACK or self.against):
            raise self.misfit("target", "against" if self.against else "check")
        return self

    def _lacks(self, field: str) -> Refusal:
        return Refusal(
            "missing_key", "Add what is missing: {keys}.", keys=label_of(type(self), field)
        )

    def misfit(self, first: str, second: str) -> Refusal:
        """The refusal of two choices that do not go together."""
        one, other = (columns(type(self))[field] for field in (first, second))
        return Refusal(
            "cannot-apply",
            "“{first}: {value}” does not go with “{second}: {other}”. Change one of them.",
            first=one.label,
            value=one.choices[getattr(self, first)],
            second=other.label,
            other=other.choices.get(getattr(self, second), "–"),
        )
