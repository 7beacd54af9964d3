"""A manoeuvre: a new action with its check or contest, and the effects of success and failure."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Joined, Listed, Localizable, Refusal, Signed, _, in_context
from tischrunde.rulebook.mechanisms.effects import MAX_EFFECTS, Effect, clauses_of
from tischrunde.rulebook.mechanisms.scopes import SET_OFF_SCOPE, Scope
from tischrunde.rulebook.mechanisms.wording import Sentence, modified, row_named
from tischrunde.rulebook.tables.base import BaseTables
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
MOVES = {
    "none": _("without moving"),
    "half": _("after up to half a move"),
    "full": _("after up to a full move"),
}
LIMITED = Field(max_length=MAX_EFFECTS)
SUCCESS = Label("Bei Erfolg", "On success")
SUCCESS_WORDS = Spellings("Erfolg", "Wirkungen", "effects")
FAILURE = Label("Bei Misserfolg", "On failure")
FAILURE_WORDS = Spellings("Misserfolg")


class Manoeuvre(Row):
    """Anyone may use it who has all that it needs.

    A rule set's subclass narrows its checks and effects to its own kinds.
    """

    effect_scope: ClassVar[Scope] = SET_OFF_SCOPE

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

    def in_words(self, tables: BaseTables) -> Sentence:
        opening = (self._needs(tables), MOVES[self.move], self._aim, self._condition(tables))
        success, failure = (self._outcome(tables, each) for each in (self.success, self.failure))
        if self.failure:
            success = _("{success}; on failure: {failure}", success=success, failure=failure)
        return Sentence(Joined(opening), success)

    def _outcome(self, tables: BaseTables, effects: tuple[Effect, ...]) -> Localizable:
        own, other = in_context("subject", "the figure"), in_context("subject", "the target")
        falling = ((own if "self" in (e.on, self.target) else other, e) for e in effects)
        return clauses_of(tables, falling, self.name)

    def _needs(self, tables: BaseTables) -> Localizable | None:
        weapons = Joined((row_named(tables, "weapons", key) for key in self.weapons), " / ")
        needs: list[Localizable] = []
        if self.skill:
            needs.append(_("the skill “{name}”", name=row_named(tables, "skills", self.skill)))
        if self.trait:
            needs.append(_("the trait “{name}”", name=row_named(tables, "traits", self.trait)))
        if self.good:
            needs.append(_("“{name}” at hand", name=row_named(tables, "goods", self.good)))
        if weapons:
            needs.append(_("“{name}” in hand", name=weapons))
        if self.shield:
            needs.append(in_context("with", "a shield"))
        return _("with {needs}", needs=Listed(tuple(needs))) if needs else None

    @property
    def _aim(self) -> Localizable | None:
        near, hexes = self.reach == 1, self.reach
        if self.target == "enemy":
            far = _("against an enemy within {hexes} hexes", hexes=hexes)
            return _("against an adjacent enemy") if near else far
        if self.target == "friend":
            far = _("for a friend within {hexes} hexes", hexes=hexes)
            return _("for an adjacent friend") if near else far
        return None

    def _condition(self, tables: BaseTables) -> Localizable | None:
        if self.check is None:
            return None
        names, skill = columns(type(self)), row_named(tables, "skills", self.skill or "")
        if self.against:
            own = skill if self.check == SKILL else names["check"].choices[self.check]
            return _(
                "on winning a contest ({own} against {other})",
                own=modified(own, self.modifier),
                other=names["against"].choices[self.against],
            )
        shared = {ATTACK: _("an attack roll"), SKILL: _("a check on “{skill}”", skill=skill)}
        check = shared.get(self.check) or self.success[0].terms.checks[self.check]
        return _("if {check} succeeds", check=modified(check, self.modifier))

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        model = type(self)
        if not self.success:
            raise self._lacks("success")
        for field in ("success", "failure"):
            self.effect_scope.require(getattr(self, field), label_of(model, field))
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
