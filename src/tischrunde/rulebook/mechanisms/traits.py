"""A trait: when it applies, only in which case, and its effects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Joined, Listed, Localizable, Refusal, _, in_context
from tischrunde.rulebook.mechanisms.effects import (
    LASTING,
    ON_A_FIGURE,
    ON_AN_ATTACK,
    Effect,
    clauses_of,
)
from tischrunde.rulebook.mechanisms.scopes import SET_OFF_SCOPE, Scope
from tischrunde.rulebook.mechanisms.wording import Sentence, Terms, row_named, with_aside
from tischrunde.rulebook.tables.base import BaseTables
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
WHEN = Label("Wann", "When")
WHEN_WORDS = ChoiceLabels(
    attacking=("beim Angreifen", "attacking"),
    attacked=("wenn angegriffen", "attacked"),
    hitting=("beim Treffen", "hitting"),
    wounded=("wenn verwundet", "wounded"),
    turn=("jeden Zug", "each turn"),
    always=("immer", "always"),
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

    given_whole: ClassVar[bool] = True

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

    def occasion_in_words(self, when: str, tables: BaseTables, terms: Terms) -> Localizable:
        """The opening of a trait's sentence, such as "when it attacks in melee from behind"."""
        aims = when in ("attacking", "hitting")
        material = row_named(tables, "materials", self.material) if self.material else None
        states = self._states(tables, terms, None if aims else material)
        state = _("as long as it {states}", states=Listed(states)) if states else None
        if when == "always":
            return state or in_context("trait", "always")
        if when == "turn":
            return Joined((terms.each_turn, state))
        made = _("made of {material}", material=material) if material else None
        target = _("an unaware target") if self.unaware else in_context("object", "a target")
        whom = Joined((target, made), " ") if made or self.unaware or when == "hitting" else ""
        how = Joined((_("unawares") if self.unaware and not aims else None, self._how), " ")
        return Joined((self._event(when, whom, how, terms), state))

    def _event(self, when: str, whom: Localizable, how: Localizable, terms: Terms) -> Localizable:
        loss = self.damage_at_least or 0
        match when:
            case "attacking":
                return _("when it attacks {whom} {how}", whom=whom, how=how)
            case "attacked":
                return _("when it is attacked {how}", how=how)
            case "hitting" if loss > 1:
                return _(
                    "when it hits {whom} {how} for at least {loss} damage",
                    whom=whom,
                    how=how,
                    loss=loss,
                )
            case "hitting" if loss:
                return _("when it wounds {whom} {how}", whom=whom, how=how)
            case "hitting":
                return _("when it hits {whom} {how}", whom=whom, how=how)
        if loss > 1:
            return _(
                "when it loses at least {loss} {health} at once {how}",
                loss=loss,
                health=terms.health,
                how=how,
            )
        return _("when it is wounded {how}", how=how)

    @property
    def _how(self) -> Localizable:
        manners = {
            "melee": _("in melee"),
            "charge": _("in a charge"),
            "missile": _("with a shot"),
            "throw": _("with a throw"),
            "spell": _("with a spell"),
        }
        angles = {
            "front": _("from the front"),
            "side": _("from the side"),
            "behind": _("from behind"),
        }
        hexes = self.distance_at_least or 1
        far = _("from at least {hexes} hexes away", hexes=hexes) if hexes > 1 else None
        return Joined((manners.get(self.manner or ""), angles.get(self.from_ or ""), far), " ")

    def _states(
        self, tables: BaseTables, terms: Terms, material: Localizable | None
    ) -> tuple[Localizable, ...]:
        states = [_("is made of {material}", material=material)] if material else []
        if points := self.health_at_most:
            states.append(_("has at most {points} {health}", points=points, health=terms.health))
        if self.condition:
            name = row_named(tables, "conditions", self.condition)
            states.append(_("has the condition “{name}”", name=name))
        if self.not_condition:
            name = row_named(tables, "conditions", self.not_condition)
            states.append(_("does not have the condition “{name}”", name=name))
        return tuple(states)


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
    when: Annotated[When, WHEN, WHEN_WORDS]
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

    def in_words(self, tables: BaseTables) -> Sentence:
        opening = self.only.occasion_in_words(self.when, tables, self.effects[0].terms)
        rest: Localizable
        if self.when in ("attacking", "attacked"):
            own = self.when == "attacking"
            rest = Joined((effect.on_attack(own=own) for effect in self.effects), "; ")
        else:
            bearer = in_context("bearer", "it")
            other = in_context("subject", "the target")
            other = other if self.when == "hitting" else in_context("subject", "the attacker")
            falling = ((bearer if self.falls_on_bearer(e) else other, e) for e in self.effects)
            rest = clauses_of(tables, falling, self.name, lasting=self.when == "always")
        everyone = _("this holds for everyone") if self.everyone else None
        return Sentence(opening, with_aside(rest, everyone))

    @classmethod
    def effect_type(cls) -> type[Effect]:
        model = columns(cls)["effects"].model
        assert model and issubclass(model, Effect)
        return model

    @classmethod
    def possible_cases(cls, when: str) -> tuple[str, ...]:
        """The fields of `only` that can hold at this occasion."""
        return _CASES_FOR[when]

    @classmethod
    def scope(cls, when: str, cases: Mapping[str, object]) -> Scope:
        """What the effects can do at this occasion, in the `cases` that `only` has set."""
        if when == "turn":
            return replace(SET_OFF_SCOPE, idle=tuple((kind, "on") for kind in ON_A_FIGURE))
        if when in SET_OFF:
            return SET_OFF_SCOPE
        effect, idle = cls.effect_type(), (("modifier", "text"),)
        if when == "always":
            return Scope(LASTING, effect.timing_fields, idle=idle)
        reaches = when == "attacking" and cases.keys() <= set(_OF_THE_BEARER)
        kinds = (*ON_AN_ATTACK, "reach") if reaches else ON_AN_ATTACK
        return Scope(kinds, (*effect.timing_fields, effect.rolls_field), idle=idle)

    @property
    def _occasion(self) -> Localizable:
        column = columns(type(self))["when"]
        return Joined((column.label, column.choices[self.when]), " = ")

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A trait needs at least one effect. Add one.")
        self._check_cases(_CASES_FOR[self.when], self._occasion)
        where = Joined((label_of(type(self), "effects"), self._occasion))
        self.scope(self.when, {}).require(self.effects, where)
        for effect in (effect for effect in self.effects if effect.kind == "reach"):
            self._check_cases(_OF_THE_BEARER, effect.kind_name)
        self._check_happenings()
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
