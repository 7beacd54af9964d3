"""KERR's effects, traits, conditions and manoeuvres: the shared parts, with its own checks."""

from typing import Annotated, ClassVar, Literal, Self

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Localizable, Name, Signed, _
from tischrunde.rulebook import ChoiceLabels, Hint, Label, OnlyFor, Spellings
from tischrunde.rulebook.mechanisms import conditions, effects, manoeuvres, traits
from tischrunde.rulebook.mechanisms.effects import AVOIDABLE, KIND_WORDS, WITH_DICE, WITH_MODIFIER
from tischrunde.rulebook.mechanisms.wording import Terms
from tischrunde.rulebook.tables.rows import OnlyWith
from tischrunde.rulesets.kerr.tables.field_types import ATTRIBUTE_WORDS, Adjustment, Amount

AttributeCheck = Annotated[Literal["st", "dx", "iq"] | None, ATTRIBUTE_WORDS]

_ATTRIBUTES = {key: key.upper() for key in ("st", "dx", "iq")}
TERMS = Terms(
    health=Name("ST", "ST"),
    each_turn=Name("in jedem Spielzug", "each turn"),
    until_turn_ends=(
        Name("bis zum Ende des laufenden Spielzugs", "until the present turn ends"),
        Name("bis zum Ende des nächsten Spielzugs", "until the next turn ends"),
    ),
    turns=Name("Spielzüge", "turns"),
    checks={
        k: Name(f"eine Probe gegen {a}", f"a check against {a}") for k, a in _ATTRIBUTES.items()
    },
    rolls={"": Name("alle Proben", "all checks")}
    | {k: Name(f"{a}-Proben", f"{a} checks") for k, a in _ATTRIBUTES.items()},
)


class Effect(effects.Effect):
    timing_fields: ClassVar[tuple[str, ...]] = (*effects.Effect.timing_fields, "turns", "check")
    rolls_field: ClassVar[str] = "attribute"
    terms: ClassVar[Terms] = TERMS

    kind: Annotated[
        Literal[
            "damage",
            "healing",
            "modifier",
            "condition",
            "sense_movement",
            "text",
            "end_condition",
            "push",
            "knock_down",
            "disarm",
            "damage_bonus",
            "damage_factor",
            "protection",
            "ignore_shield",
            "reach",
            "movement",
            "hold",
        ],
        Spellings("Art"),
        KIND_WORDS,
    ]
    dice: Annotated[
        Dice | None,
        WITH_DICE,
        Label("Würfel", "Dice"),
        Hint(
            "Bei Zaubern pro Ladung. Deren Schaden ohne Würfel ist der des Energieballs.",
            "In a spell, for each point of energy. Its damage without dice is the energy ball’s.",
        ),
    ] = None
    modifier: Annotated[
        Adjustment,
        WITH_MODIFIER,
        Label("Modifikator", "Modifier"),
        Hint(
            "Ein Abzug hat ein Minus. Bei Zaubern pro Ladung.",
            "A penalty has a minus. In a spell, for each point of energy.",
        ),
    ] = 0
    on: Annotated[effects.FallsOn, OnlyFor(*effects.ON_A_FIGURE)] = None
    attribute: Annotated[
        AttributeCheck,
        OnlyFor("modifier"),
        Label("Attribut", "Attribute"),
        Hint(
            "Für diese Proben gilt der Modifikator. Ohne Angabe für alle.",
            "The checks that the modifier bears on. Without one, all.",
        ),
    ] = None
    turns: Annotated[
        Amount,
        Spellings("Dauer"),
        OnlyFor("modifier", "condition"),
        Label("Spielzüge", "Turns"),
        Hint(
            "Nach dem laufenden Zug. 0 ist die Dauer des Zustands, oder bis es jemand aufhebt.",
            "After the present turn. 0 is the condition’s own duration, or until it is taken off.",
        ),
    ] = 0
    check: Annotated[
        AttributeCheck,
        OnlyFor(*AVOIDABLE),
        Spellings("Probe"),
        Label("Abwehr mit Probe", "Avoided by a check"),
    ] = None
    check_modifier: Annotated[effects.CheckModifier, OnlyFor(*AVOIDABLE), OnlyWith("check")] = 0

    @property
    def duration(self) -> int:
        return self.turns

    @property
    def rolls_name(self) -> Name | None:
        return Name(self.attribute.upper(), self.attribute.upper()) if self.attribute else None

    @property
    def avoided_by(self) -> str | None:
        return self.check if self.kind in AVOIDABLE else None

    def charged(self, charges: int) -> Self:
        """The effect of an overloaded spell. Charges multiply its modifier, turns or hexes."""
        if charges == 1 or self.kind not in ("modifier", "condition", "push"):
            return self
        field = {"modifier": "modifier", "condition": "turns", "push": "hexes"}[self.kind]
        amount = (self.hexes or 1) if self.kind == "push" else getattr(self, field)
        return self.model_copy(update={field: amount * charges})

    def _core_words(self, dice: Localizable | None) -> Localizable | None:
        match self.kind:
            case "damage":
                return _("damage {blow}", blow=dice or _("as for the energy ball"))
            case "healing":
                return _("heals {dice} ST", dice=dice or "")
            case "modifier":
                return Joined((self.rolls_name or _("all checks"), Signed(self.modifier)), " ")
            case "sense_movement":
                return _("tells the directions in which something moves")
        return None

    def _with_duration(self, what: Localizable) -> Localizable:
        if self.turns == 1:
            return _("{what} until the next turn ends", what=what)
        return _("{what} for {turns} more turns", what=what, turns=self.turns)

    def _with_check(self, what: Localizable, modifier: Signed | None) -> Localizable:
        check = Joined(((self.check or "").upper(), modifier), "\u00a0")
        return _("{what} (a check against {attribute} avoids it)", what=what, attribute=check)


Effects = Annotated[tuple[Effect, ...], manoeuvres.LIMITED, Spellings("Wirkungen", "Wirkung")]


class Trait(traits.Trait):
    effects: Effects


class ConditionRow(conditions.ConditionRow):
    terms: ClassVar[Terms] = TERMS

    check: Annotated[
        AttributeCheck, Spellings("Probe"), conditions.ENDING_CHECK, conditions.ENDING_HINT
    ] = None


class Manoeuvre(manoeuvres.Manoeuvre):
    check: Annotated[
        Literal["attack", "skill", "st", "dx", "iq"] | None,
        ChoiceLabels(**manoeuvres.CHECK_WORDS, st=("ST", "ST"), dx=("DX", "DX"), iq=("IQ", "IQ")),
        manoeuvres.CHECK,
        manoeuvres.CHECK_HINT,
    ] = None
    against: Annotated[AttributeCheck, manoeuvres.AGAINST, manoeuvres.AGAINST_HINT] = None
    success: Annotated[
        tuple[Effect, ...], manoeuvres.LIMITED, manoeuvres.SUCCESS, manoeuvres.SUCCESS_WORDS
    ]
    failure: Annotated[
        tuple[Effect, ...], manoeuvres.LIMITED, manoeuvres.FAILURE, manoeuvres.FAILURE_WORDS
    ] = ()
