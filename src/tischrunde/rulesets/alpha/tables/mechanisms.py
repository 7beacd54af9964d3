"""Alpha's effects, traits, conditions and manoeuvres: the shared parts, with its own saves.

Nobody lies down, charges or throws under these rules, so no part speaks of that.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Joined, Localizable, Name, Refusal, Signed, _
from tischrunde.rulebook import ChoiceLabels, Hint, Label, OnlyFor, Row, Spellings
from tischrunde.rulebook.mechanisms import conditions, effects, manoeuvres, traits
from tischrunde.rulebook.mechanisms.effects import AVOIDABLE, KIND_WORDS, WITH_MODIFIER, Points
from tischrunde.rulebook.mechanisms.scopes import Scope
from tischrunde.rulebook.mechanisms.wording import Terms
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulebook.tables.rows import OnlyWith

MODIFIER_NAMES = {
    "attack": Name("Angriff", "attack"),
    "armour": Name("Rüstung", "armour"),
    "save": Name("Rettungswürfel", "save dice"),
}
"""What a modifier applies to. These are `Name`s, as a stored condition's name may hold them."""

_SAVES = {
    "mundane": ("Rettungswurf gegen Natürliches", "save against the mundane"),
    "magic": ("Rettungswurf gegen Magia", "save against Magia"),
}
_REFLEXES = ("Reflexe", "reflexes")
_ON_A_FIGURE = tuple(kind for kind in effects.ON_A_FIGURE if kind != "knock_down")
_WITH_A_SAVE = OnlyFor(*(kind for kind in _ON_A_FIGURE if kind in AVOIDABLE))

TERMS = Terms(
    health=Name("TP", "HP"),
    each_turn=Name("in jeder Runde", "each round"),
    until_turn_ends=(
        Name("bis zum Ende der laufenden Runde", "until the present round ends"),
        Name("bis zum Ende der nächsten Runde", "until the next round ends"),
    ),
    turns=Name("Runden", "rounds"),
    checks={key: Name(f"ein {de}", f"a {en}") for key, (de, en) in _SAVES.items()},
    rolls={
        "attack": Name("Angriffe", "attacks"),
        "armour": Name("die Rüstung", "its armour"),
        "save": Name("die Zahl der Rettungswürfel", "the number of its save dice"),
    },
)


class Material(Row):
    name: Annotated[Name, Spellings("Bezeichnung"), Label("Material", "Material")]


class Effect(effects.Effect):
    timing_fields: ClassVar[tuple[str, ...]] = (*effects.Effect.timing_fields, "rounds", "save")
    rolls_field: ClassVar[str] = "applies_to"
    terms: ClassVar[Terms] = TERMS

    kind: Annotated[
        Literal[
            "damage",
            "healing",
            "modifier",
            "condition",
            "text",
            "end_condition",
            "push",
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
        KIND_WORDS.without("knock_down", "sense_movement"),
    ]
    modifier: Annotated[
        Points,
        WITH_MODIFIER,
        Label("Modifikator", "Modifier"),
        Hint(
            "Ein Abzug hat ein Minus. Bei Rettungswürfen zählt er Würfel.",
            "A penalty has a minus. For saves it counts dice.",
        ),
    ] = 0
    on: Annotated[effects.FallsOn, OnlyFor(*_ON_A_FIGURE)] = None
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
            "Nach der laufenden Runde. 0 ist die Dauer des Zustands, oder bis es jemand aufhebt.",
            "After the present round. 0 is the condition’s own duration, or until it is taken off.",
        ),
    ] = 0
    save: Annotated[
        bool,
        _WITH_A_SAVE,
        Label("Rettungswurf", "Save"),
        Hint(
            "Vollständige Rettung wehrt ab, teilweise mindert Schaden oder Dauer.",
            "A full save avoids it. A partial one lessens damage or rounds.",
        ),
    ] = False
    against: Annotated[
        Literal["magic", "mundane"],
        _WITH_A_SAVE,
        OnlyWith("save"),
        Spellings("gegen"),
        Label("Rettungswurf gegen", "Save against"),
        ChoiceLabels(magic=("Magia", "Magia"), mundane=("Natürliches", "the mundane")),
    ] = "magic"
    check_modifier: Annotated[effects.CheckModifier, _WITH_A_SAVE, OnlyWith("save")] = 0

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind == "damage":
            self.require("dice")
        if self.against != "magic":
            self.require("save")
        if self.save and self.kind not in AVOIDABLE:
            raise Refusal(
                "pointless-save",
                "There is no save against an effect of the kind “{kind}”. Remove “{key}”.",
                kind=self.kind_name,
                key=label_of(Effect, "save"),
            )
        return self

    @property
    def duration(self) -> int:
        return self.rounds

    @property
    def rolls_name(self) -> Name:
        return MODIFIER_NAMES[self.applies_to]

    @property
    def avoided_by(self) -> str | None:
        return self.against if self.save else None

    def _core_words(self, dice: Localizable | None) -> Localizable | None:
        match self.kind:
            case "damage":
                return _("damage {blow}", blow=dice or "")
            case "healing":
                return _("heals {dice} HP", dice=dice or "")
            case "modifier":
                return Joined((self.rolls_name, Signed(self.modifier)), " ")
        return None

    def _with_duration(self, what: Localizable) -> Localizable:
        if self.rounds == 1:
            return _("{what} until the next round ends", what=what)
        return _("{what} for {rounds} more rounds", what=what, rounds=self.rounds)

    def _with_check(self, what: Localizable, modifier: Signed | None) -> Localizable:
        save = Joined((Name(*_SAVES[self.against]), modifier), "\u00a0")
        return Joined((what, " (", save, ")"), "")


Effects = Annotated[tuple[Effect, ...], manoeuvres.LIMITED, Spellings("Wirkungen", "Wirkung")]


class Only(traits.Only):
    manner: Annotated[
        Literal["melee", "missile", "spell"] | None,
        Spellings("Art", "Weise"),
        Label("Angriffsart", "Manner"),
        traits.MANNER_WORDS.without("charge", "throw"),
    ] = None


class Trait(traits.Trait):
    when: Annotated[
        traits.When,
        traits.WHEN,
        traits.WHEN_WORDS.without("turn"),
        ChoiceLabels(turn=("jede Runde", "each round")),
    ]
    only: Annotated[Only, Label("Nur", "Only")] = Only()
    effects: Effects

    @classmethod
    def scope(cls, when: str, cases: Mapping[str, object]) -> Scope:
        scope = super().scope(when, cases)
        if cases.get("manner") == "spell" and when in ("attacking", "attacked"):
            return replace(scope, kinds=("damage_bonus", "damage_factor"))
        return scope

    @model_validator(mode="after")
    def _spells_have_no_attack_roll(self) -> Self:
        if self.only.manner == "spell":
            where = Joined((label_of(Only, "manner"), _("spell")), " = ")
            self.scope(self.when, {"manner": "spell"}).require(self.effects, where)
        return self


class ConditionRow(conditions.ConditionRow):
    terms: ClassVar[Terms] = TERMS

    turns: Annotated[
        int | None,
        Field(ge=0, le=conditions.MAX_TURNS),
        Spellings("Dauer", "Runden", "rounds"),
        Label("Dauer in Runden", "Duration in rounds"),
        Hint(
            "Nach der laufenden Runde. Ohne Dauer hält er, bis ihn etwas beendet.",
            "After the present round. Without a duration it lasts until something ends it.",
        ),
    ] = None
    check: Annotated[
        Literal["mundane", "magic"] | None,
        ChoiceLabels(**_SAVES),
        Spellings("Probe", "Rettungswurf", "save"),
        conditions.ENDING_CHECK,
        Hint(
            "Sie wird im Kampf zwischen zwei Runden gewürfelt. Teilweise genügt.",
            "It is rolled between two rounds of a fight. A partial one will do.",
        ),
    ] = None


class Manoeuvre(manoeuvres.Manoeuvre):
    check: Annotated[
        Literal["attack", "skill", "reflexes", "mundane", "magic"] | None,
        ChoiceLabels(**manoeuvres.CHECK_WORDS, reflexes=_REFLEXES, **_SAVES),
        manoeuvres.CHECK,
        manoeuvres.CHECK_HINT,
    ] = None
    against: Annotated[
        Literal["reflexes", "mundane", "magic"] | None,
        ChoiceLabels(reflexes=_REFLEXES, **_SAVES),
        manoeuvres.AGAINST,
        manoeuvres.AGAINST_HINT,
    ] = None
    success: Annotated[
        tuple[Effect, ...], manoeuvres.LIMITED, manoeuvres.SUCCESS, manoeuvres.SUCCESS_WORDS
    ]
    failure: Annotated[
        tuple[Effect, ...], manoeuvres.LIMITED, manoeuvres.FAILURE, manoeuvres.FAILURE_WORDS
    ] = ()

    @model_validator(mode="after")
    def _reflexes_meet_reflexes(self) -> Self:
        if (self.check == "reflexes") != (self.against == "reflexes"):
            raise self.misfit("check", "against")
        return self
