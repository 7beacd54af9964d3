"""The one vocabulary of effects, for spells, miscasts, traits and manoeuvres."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import chain, groupby, repeat
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Listed, Localizable, Name, Refusal, Signed, _
from tischrunde.rulebook.mechanisms.wording import Terms, row_named, with_aside
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import columns, label_of
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Hint,
    Label,
    Model,
    OnlyFor,
    RefersTo,
    ShownAs,
    Spellings,
)

MAX_EFFECTS = 10

ON_A_FIGURE = (
    "damage",
    "healing",
    "modifier",
    "condition",
    "end_condition",
    "push",
    "knock_down",
    "disarm",
)
HAPPENINGS = (*ON_A_FIGURE, "text")
"""The kinds that happen once, when something sets them off."""
AVOIDABLE = tuple(kind for kind in ON_A_FIGURE if kind not in ("healing", "end_condition"))
ON_AN_ATTACK = ("modifier", "damage_bonus", "damage_factor", "protection", "ignore_shield")
LASTING = ("modifier", "movement", "hold", "text")
"""The kinds that hold for as long as a figure has the trait."""

KIND_WORDS = ChoiceLabels(
    damage=("Schaden", "damage"),
    healing=("Heilung", "healing"),
    modifier=("Bonus oder Abzug", "bonus or penalty"),
    condition=("Zustand", "condition"),
    end_condition=("Zustand beenden", "end a condition"),
    push=("Zurückstoßen", "push back"),
    knock_down=("Umwerfen", "knock down"),
    disarm=("Entwaffnen", "disarm"),
    sense_movement=("Bewegung erspüren", "sense movement"),
    text=("Text zum Vorlesen", "text to read out"),
    damage_bonus=("Schadensbonus", "damage bonus"),
    damage_factor=("Schadensfaktor", "damage factor"),
    protection=("Schutz", "protection"),
    ignore_shield=("Schild umgehen", "ignore the shield"),
    reach=("Reichweite", "reach"),
    movement=("Bewegung", "movement"),
    hold=("Festhalten", "hold"),
)
NEEDS = {
    "healing": "dice",
    "damage_bonus": "dice",
    "modifier": "modifier",
    "protection": "modifier",
    "movement": "modifier",
    "damage_factor": "percent",
    "reach": "hexes",
    "end_condition": "condition",
    "text": "text",
}
"""The field without which an effect of a kind is incomplete."""

Points = Annotated[int, Field(ge=-99, le=99), ShownAs(Signed)]
WITH_DICE = OnlyFor("damage", "healing", "damage_bonus")
WITH_MODIFIER = OnlyFor("modifier", "protection", "movement")
FallsOn = Annotated[
    Literal["self", "other"] | None,
    Spellings("auf"),
    Label("Trifft", "Falls on"),
    ChoiceLabels(self=("einen selbst", "oneself"), other=("das Gegenüber", "the opponent")),
    Hint(
        "Ohne Angabe das Ziel, oder wer verwundet wurde oder am Zug ist.",
        "Without one, the target, or whoever was wounded or begins the turn.",
    ),
]
CheckModifier = Annotated[
    int,
    Field(ge=-20, le=20),
    ShownAs(Signed),
    Label("Modifikator der Probe", "Modifier of the check"),
    Hint("Ein Minus macht es schwerer.", "A minus makes it harder."),
]


class Effect(Model):
    """One thing that happens to a figure or an attack.

    A rule set's subclass lists the kinds that it has, and adds its own rolls and durations.
    """

    timing_fields: ClassVar[tuple[str, ...]] = ("on", "check_modifier")
    """The fields that only an effect can use which happens once."""
    rolls_field: ClassVar[str]
    """The field that says which rolls a modifier bears on."""
    terms: ClassVar[Terms]

    kind: str
    dice: Annotated[Dice | None, WITH_DICE, Label("Würfel", "Dice")] = None
    modifier: Annotated[
        Points,
        WITH_MODIFIER,
        Label("Modifikator", "Modifier"),
        Hint("Ein Abzug hat ein Minus.", "A penalty has a minus."),
    ] = 0
    percent: Annotated[
        int | None,
        Field(ge=0, le=1000),
        OnlyFor("damage_factor"),
        Label("Prozent", "Percent"),
        Hint("200 verdoppelt, 50 halbiert.", "200 doubles it, and 50 halves it."),
    ] = None
    hexes: Annotated[
        int | None, Field(ge=1, le=10), OnlyFor("push", "reach"), Label("Hex", "Hexes")
    ] = None
    condition: Annotated[
        str | None,
        RefersTo("conditions"),
        OnlyFor("condition", "end_condition"),
        Label("Zustand", "Condition"),
    ] = None
    text: Annotated[
        Name | None,
        OnlyFor("modifier", "condition", "text"),
        Label("Beschreibung", "Text"),
        Hint(
            "Was vorgelesen wird, oder der Name des Zustands, wenn er anders heißt als die Zeile.",
            "What is read out, or the condition’s name if it is not the row’s.",
        ),
    ] = None
    on: Literal["self", "other"] | None = None
    armour: Annotated[
        bool,
        OnlyFor("damage"),
        Spellings("Rüstung"),
        Label("Rüstung schützt", "Armour protects"),
    ] = False
    if TYPE_CHECKING:  # A subclass declares it, after the check that it belongs to.
        check_modifier: int = 0

    @property
    def duration(self) -> int:
        """The turns after the present one for which a modifier or a condition lasts, or 0."""
        raise NotImplementedError

    @property
    def rolls(self) -> str:
        """The key in `Figure.modifiable` of the rolls that a modifier bears on."""
        return getattr(self, self.rolls_field) or ""

    @property
    def rolls_name(self) -> Name | None:
        """Those rolls in a word, unless it is all of them."""
        raise NotImplementedError

    @property
    def avoided_by(self) -> str | None:
        """The key of the kind of check with which a figure avoids it."""
        raise NotImplementedError

    @property
    def kind_name(self) -> Name:
        return columns(type(self))["kind"].choices[self.kind]

    def in_words(
        self, tables: BaseTables, name: Localizable | None = None, dice: Localizable | None = None
    ) -> Localizable:
        """The effect in a few words. A condition without a name of its own goes by `name`."""
        what = self._core_words(dice or self.dice) or self._shared_words(tables, name)
        if self.armour:
            what = Joined((what, _("less armour")), " ")
        if self.duration and self.kind in ("modifier", "condition"):
            what = self._with_duration(what)
        if self.avoided_by:
            what = self._with_check(what, Signed(n) if (n := self.check_modifier) else None)
        if self.on == "self":
            return _("on oneself: {what}", what=what)
        return _("on the opponent: {what}", what=what) if self.on else what

    def _core_words(self, dice: Localizable | None) -> Localizable | None:
        """The words for a kind that a rule set has its own terms for."""
        raise NotImplementedError

    def _with_duration(self, what: Localizable) -> Localizable:
        raise NotImplementedError

    def _with_check(self, what: Localizable, modifier: Signed | None) -> Localizable:
        raise NotImplementedError

    def _shared_words(self, tables: BaseTables, name: Localizable | None) -> Localizable:
        row = tables.by_table()["conditions"].get(self.condition or "")
        named, hexes = row or self.text or name or _("a condition"), self.hexes or 1
        words: dict[str, Localizable] = {
            "end_condition": _("ends “{condition}”", condition=named),
            "push": _("pushes back {distance}", distance=_distance(hexes)),
            "knock_down": _("knocks down"),
            "disarm": _("disarms"),
            "damage_bonus": _("damage {blow}", blow=signed_dice(self.dice or Dice())),
            "damage_factor": _("damage {blow}", blow=times(self.percent or 0)),
            "protection": _("protection {points}", points=Signed(self.modifier)),
            "ignore_shield": _("the shield does not count"),
            "reach": _("reaches {hexes} hexes", hexes=hexes),
            "movement": _("movement {hexes}", hexes=Signed(self.modifier)),
            "hold": _("cannot move"),
        }
        return words.get(self.kind, named)

    def as_clause(
        self, tables: BaseTables, who: Localizable, source: Name, *, lasting: bool = False
    ) -> Localizable:
        """What happens to `who`, or holds for it if it is `lasting`. `source` names its row."""
        terms, dice, points = self.terms, self.dice or Dice(), Signed(self.modifier)
        long = terms.lasting(self.duration) if self.duration else ""
        name = self.text or source
        named = row_named(tables, "conditions", self.condition) if self.condition else name
        clauses: dict[str, Localizable] = {
            "damage": _("{who} loses {dice} {health}", who=who, dice=dice, health=terms.health),
            "healing": _("{who} regains {dice} {health}", who=who, dice=dice, health=terms.health),
            "modifier": _(
                "{who} gets {points} on {rolls} {long}",
                who=who,
                points=points,
                rolls=terms.rolls[self.rolls],
                long=long or ("" if lasting else _("until further notice")),
            ),
            "condition": _(
                "{who} gets the condition “{name}” {long}", who=who, name=named, long=long
            ),
            "end_condition": _("{who} loses the condition “{name}”", who=who, name=named),
            "push": _(
                "{who} is pushed back {distance}", who=who, distance=_distance(self.hexes or 1)
            ),
            "knock_down": _("{who} is knocked down", who=who),
            "disarm": _("{who} drops its weapon", who=who),
            "movement": _("{who} gets {points} on its movement", who=who, points=points),
            "hold": _("{who} cannot leave its hex", who=who),
        }
        check = terms.check(self.avoided_by, self.check_modifier) if self.avoided_by else None
        asides = (
            _("armour protects") if self.armour else None,
            _("{check} avoids it", check=check) if check else None,
        )
        return with_aside(clauses.get(self.kind, _("“{text}”", text=name)), Joined(asides, "; "))

    def on_attack(self, *, own: bool) -> Localizable:
        """What it does to an attack that its bearer makes, or else suffers."""
        points = Signed(self.modifier)
        match self.kind:
            case "modifier" if own:
                return _("{points} on the attack roll", points=points)
            case "modifier":
                return _("{points} on the attacker’s roll", points=points)
            case "protection" if own:
                return _("{points} on the target’s protection", points=points)
            case "protection":
                return _("{points} on its protection", points=points)
            case "ignore_shield" if own:
                return _("the target’s shield does not count")
            case "ignore_shield":
                return _("its shield does not count")
            case "damage_bonus":
                return _("{blow} on the damage", blow=signed_dice(self.dice or Dice()))
            case "reach":
                return _("it reaches {distance} in melee", distance=_distance(self.hexes or 1))
        factors = {0: _("no damage at all"), 50: _("half damage"), 200: _("double damage")}
        return factors.get(percent := self.percent or 0, _("damage {blow}", blow=times(percent)))

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if needed := NEEDS.get(self.kind):
            self.require(needed)
        if self.kind == "condition" and self.condition and self.text:
            raise Refusal(
                "two-names",
                "A condition has one name. Keep either “{first}” or “{second}”.",
                first=label_of(Effect, "condition"),
                second=label_of(Effect, "text"),
            )
        if self.check_modifier and not self.avoided_by:
            raise Refusal(
                "no-check",
                "“{key}” needs a check that avoids the effect. Add one.",
                key=label_of(type(self), "check_modifier"),
            )
        return self

    def require(self, field: str) -> None:
        if self.is_default(field):
            raise Refusal(
                "incomplete-effect",
                "An effect of the kind “{kind}” needs “{key}”. Add it.",
                kind=self.kind_name,
                key=label_of(type(self), field),
            )

    def is_default(self, field: str) -> bool:
        return bool(getattr(self, field) == type(self).model_fields[field].default)

    def forbid(self, fields: Iterable[str], where: Localizable) -> None:
        """Refuse any of these fields that is set."""
        for field in fields:
            if not self.is_default(field):
                raise Refusal(
                    "cannot-apply",
                    "{where}: “{key}” would do nothing in the effect “{kind}”. Remove it.",
                    where=where,
                    key=label_of(type(self), field),
                    kind=self.kind_name,
                )


def _distance(hexes: int) -> Localizable:
    return _("1 hex") if hexes == 1 else _("{count} hexes", count=hexes)


def clauses_of(
    tables: BaseTables,
    effects: Iterable[tuple[Localizable, Effect]],
    source: Name,
    *,
    lasting: bool = False,
) -> Localizable:
    """The effects, each with whom it falls on. A subject that stays the same is said once."""

    def about(who: Localizable, own: Iterable[Effect]) -> Listed:
        subjects = chain([who], repeat(""))
        return Listed(
            tuple(e.as_clause(tables, next(subjects), source, lasting=lasting) for e in own)
        )

    # A text has no subject, so the clause after it names its own again.
    groups = groupby(effects, lambda pair: "" if pair[1].kind == "text" else pair[0])
    return Joined((about(who, (effect for _who, effect in pairs)) for who, pairs in groups), "; ")


def signed_dice(dice: Dice) -> Localizable:
    """Dice as something that is added, such as "+1d4"."""
    return Joined((None if str(dice).startswith("-") else "+", dice), "")


def times(percent: int, gap: str = "") -> Localizable:
    """A percentage as a factor, such as "×1.5"."""
    return Joined(("×", Decimal(percent) / 100), gap)
