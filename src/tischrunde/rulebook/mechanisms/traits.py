"""A trait: when it applies, only in which case, and its effects."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Joined, Localizable, Refusal
from tischrunde.rulebook.mechanisms.effects import (
    LASTING,
    ON_AN_ATTACK,
    Effect,
    require_happenings,
    require_kinds,
)
from tischrunde.rulebook.tables.outline import columns, label_of
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Findable,
    Hint,
    Label,
    Model,
    RefersTo,
    Spellings,
)

When = Literal["attacking", "attacked", "hitting", "wounded", "turn", "always"]
Angle = Literal["front", "side", "behind"]
Manner = Literal["melee", "charge", "missile", "throw", "spell"]

MANNER_WORDS = ChoiceLabels(
    melee=("Nahkampf", "melee"),
    charge=("Stürmen", "charge"),
    missile=("Schuss", "missile"),
    throw=("Wurf", "throw"),
    spell=("Zauber", "spell"),
)
SET_OFF = ("hitting", "wounded", "turn")
"""The occasions at which effects happen. At the others they change numbers."""

_OF_THE_BEARER = ("health_at_most", "condition", "not_condition")
_OF_AN_ATTACK = ("from_", "manner", "distance_at_least", "unaware")
_CASES_FOR = {
    "attacking": (*_OF_THE_BEARER, *_OF_AN_ATTACK, "material"),
    "attacked": (*_OF_THE_BEARER, *_OF_AN_ATTACK, "material"),
    "hitting": (*_OF_THE_BEARER, *_OF_AN_ATTACK, "material", "damage_at_least"),
    "wounded": (*_OF_THE_BEARER, *_OF_AN_ATTACK, "material", "damage_at_least"),
    "turn": (*_OF_THE_BEARER, "material"),
    "always": (*_OF_THE_BEARER, "material"),
}


class Only(Model):
    """The case in which a trait applies. All that is set must hold."""

    from_: Annotated[
        Angle | None,
        Spellings("von"),
        Label("Von", "From"),
        ChoiceLabels(
            front=("vorn", "front"), side=("der Seite", "side"), behind=("hinten", "behind")
        ),
        Hint(
            "Drei der sechs Nachbarfelder liegen vorn, zwei seitlich und eines hinten.",
            "Three of the six neighbouring hexes are in front, two at the side and one behind.",
        ),
    ] = None
    manner: Annotated[
        Manner | None, Spellings("Art", "Weise"), Label("Angriffsart", "Manner"), MANNER_WORDS
    ] = None
    material: Annotated[
        str | None,
        RefersTo("materials"),
        Spellings("Material"),
        Label("Material des Ziels", "Target’s material"),
    ] = None
    distance_at_least: Annotated[
        int | None,
        Field(ge=1, le=999),
        Spellings("Entfernung mindestens"),
        Label("Entfernung ab", "Distance at least"),
    ] = None
    damage_at_least: Annotated[
        int | None,
        Field(ge=1, le=999),
        Spellings("Schaden mindestens"),
        Label("Schaden ab", "Damage at least"),
        Hint("Was der Schutz übrig lässt.", "What protection has left of it."),
    ] = None
    health_at_most: Annotated[
        int | None,
        Field(ge=1, le=999),
        Spellings("Gesundheit höchstens"),
        Label("Eigene Punkte höchstens", "Own health at most"),
    ] = None
    unaware: Annotated[
        bool,
        Spellings("ahnungslos"),
        Label("Ziel ist ahnungslos", "Target is unaware"),
        Hint(
            "Es hat noch keinen Feind bemerkt, oder der Angriff kommt aus dem Versteck.",
            "It has not noticed an enemy yet, or the attack comes out of hiding.",
        ),
    ] = False
    condition: Annotated[
        str | None,
        RefersTo("conditions"),
        Spellings("Zustand"),
        Label("Im eigenen Zustand", "Under the condition"),
    ] = None
    not_condition: Annotated[
        str | None,
        RefersTo("conditions"),
        Spellings("außer", "unless"),
        Label("Nicht im eigenen Zustand", "Not under the condition"),
    ] = None

    @property
    def cases(self) -> list[str]:
        """The names of the fields that are set."""
        return [name for name, value in self if value]


class Trait(Findable):
    """A rule set's subclass narrows `effects` to its own kinds."""

    named_ahead: ClassVar[bool] = True
    first_fields = ("when", "only", "effects", "everyone")

    unknown: Annotated[
        bool,
        Spellings("geheim", "secret"),
        Label("Geheim", "Secret"),
        Hint(
            "Die Spielenden merken nur, dass etwas wirkt, aber nicht was oder woher.",
            "Players notice only that something is at work, not what it is or whose.",
        ),
    ] = False
    when: Annotated[
        When,
        Label("Wann", "When"),
        ChoiceLabels(
            attacking=("beim Angreifen", "attacking"),
            attacked=("wenn angegriffen", "attacked"),
            hitting=("beim Treffen", "hitting"),
            wounded=("wenn verwundet", "wounded"),
            turn=("jeden Zug", "each turn"),
            always=("immer", "always"),
        ),
    ]
    only: Annotated[Only, Label("Nur", "Only")] = Only()
    effects: tuple[Effect, ...]
    everyone: Annotated[
        bool,
        Spellings("alle"),
        Label("Gilt für alle", "Holds for everyone"),
        Hint(
            "Sonst gilt es für den, dessen Ausrüstung, Fertigkeit, Art oder Zustand es nennt.",
            "Otherwise it holds for those whose gear, skill, kind or condition lists it.",
        ),
    ] = False

    def falls_on_bearer(self, effect: Effect) -> bool:
        return effect.on == "self" or (effect.on is None and self.when != "hitting")

    @property
    def _occasion(self) -> Localizable:
        column = columns(Trait)["when"]
        return Joined((column.label, column.choices[self.when]), " = ")

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A trait needs at least one effect. Add one.")
        self._check_cases(_CASES_FOR[self.when], self._occasion)
        if self.when in SET_OFF:
            self._check_happenings()
        else:
            self._check_changes()
        return self

    def _check_cases(self, possible: tuple[str, ...], where: Localizable) -> None:
        only = self.only
        for case in only.cases:
            if case not in possible:
                raise Refusal(
                    "cannot-apply",
                    "{where}: “{case}” can never hold here. Remove it from “{only}”.",
                    where=where,
                    case=label_of(Only, case),
                    only=label_of(Trait, "only"),
                )
        if only.condition and only.condition == only.not_condition:
            raise Refusal(
                "cannot-apply",
                "“{first}” and “{second}” name the same, so the trait never applies. Remove one.",
                first=label_of(Only, "condition"),
                second=label_of(Only, "not_condition"),
            )

    def _check_happenings(self) -> None:
        require_happenings(self.effects, self._occasion)
        for effect in self.effects:
            if self.when == "turn" and effect.on == "other":
                effect.forbid(["on"], self._occasion)
            if self.when == "wounded" and effect.kind == "damage" and self.falls_on_bearer(effect):
                self._require_an_attack()

    def _require_an_attack(self) -> None:
        """An effect's damage comes from no attack, so a case about one breaks the loop."""
        if not set(self.only.cases).intersection(_OF_AN_ATTACK):
            raise Refusal(
                "loop",
                "{where}: damage to oneself is a wound, and would set the trait off again. "
                "Let it fall on the opponent, or name a “{manner}” under “{only}”.",
                where=self._occasion,
                manner=label_of(Only, "manner"),
                only=label_of(Trait, "only"),
            )

    def _check_changes(self) -> None:
        reach = ("reach",) if self.when == "attacking" else ()
        kinds = LASTING if self.when == "always" else (*ON_AN_ATTACK, *reach)
        require_kinds(self.effects, kinds, self._occasion)
        for effect in self.effects:
            rolls = () if self.when == "always" else (effect.rolls_field,)
            effect.forbid((*effect.timing_fields, *rolls), self._occasion)
            if effect.kind == "reach":
                self._check_cases(_OF_THE_BEARER, effect.kind_name)
