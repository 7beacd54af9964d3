"""Schools, spells and magic items, all made of parts that a house rule can combine anew."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import (
    ChoiceLabels,
    Findable,
    Good,
    Hint,
    Label,
    OnlyWith,
    RefersTo,
    Row,
    Spellings,
    Switches,
)
from tischrunde.rulebook.mechanisms.scopes import SPELL_SCOPE, Scope
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulesets.kerr.tables.field_types import (
    Adjustment,
    Amount,
    DiceCount,
)
from tischrunde.rulesets.kerr.tables.mechanisms import Effects


class Material(Row):
    pass


class Ambience(Row):
    pass


class School(Row):
    ambiences: Annotated[
        tuple[str, ...],
        RefersTo("ambiences"),
        Label("Ambiente", "Ambiences"),
        Hint(
            "Hier sammelt die Schule leichter Energie. Ohne Angabe überall gleich.",
            "Where it gathers energy more easily. Without any, alike everywhere.",
        ),
    ] = ()
    iq_bonus: Annotated[
        Adjustment,
        OnlyWith("ambiences"),
        Label("IQ-Bonus", "IQ bonus"),
        Hint(
            "Beim Energiesammeln im eigenen Ambiente.", "On gathering energy in its own ambience."
        ),
    ] = 3
    iq_penalty: Annotated[
        Adjustment,
        OnlyWith("ambiences"),
        Label("IQ-Malus", "IQ penalty"),
        Hint(
            "Beim Energiesammeln in jedem anderen Ambiente.",
            "On gathering energy in any other ambience.",
        ),
    ] = -3
    materials: Annotated[
        tuple[str, ...],
        RefersTo("materials"),
        Label("Materialien", "Materials"),
        Hint(
            "Darauf wirkt die Schule stärker. Ohne Angabe auf alles gleich.",
            "What it works on more strongly. Without any, alike on all.",
        ),
    ] = ()
    effect_bonus: Annotated[
        Adjustment,
        OnlyWith("materials"),
        Label("Wirkungsbonus", "Effect bonus"),
        Hint(
            "Auf den Würfel, wenn das Ziel aus einem dieser Materialien ist.",
            "On the die, if the target is of one of these materials.",
        ),
    ] = 3
    effect_penalty: Annotated[
        Adjustment,
        OnlyWith("materials"),
        Label("Wirkungsmalus", "Effect penalty"),
        Hint("Auf den Würfel, bei jedem anderen Material.", "On the die, for any other material."),
    ] = -3

    def gathering_in(self, ambience: str | None) -> int:
        if not self.ambiences:
            return 0
        return self.iq_bonus if ambience in self.ambiences else self.iq_penalty

    def effect_on(self, material: str) -> int:
        if not self.materials:
            return 0
        return self.effect_bonus if material in self.materials else self.effect_penalty


class Spell(Findable):
    effect_scope: ClassVar[Scope] = replace(
        SPELL_SCOPE, barred_in_damage=("check", "check_modifier"), damage_needs_dice=False
    )

    release: Annotated[
        Literal["aimed", "iq", "at_once"],
        Label("Umsetzung", "Release"),
        Hint(
            "Die Probe, mit der die gesammelte Energie zum Zauber wird.",
            "The check that turns the gathered energy into the spell.",
        ),
        ChoiceLabels(
            aimed=("gezielt, gegen DX", "aimed, against DX"),
            iq=("Probe gegen IQ", "check against IQ"),
            at_once=("ohne Probe", "without a check"),
        ),
    ]
    target: Annotated[
        Literal["enemy", "friend", "self", "anyone", "around"],
        Spellings("Ziel"),
        ChoiceLabels(
            enemy=("Gegner", "an enemy"),
            friend=("Freund oder man selbst", "a friend or oneself"),
            self=("man selbst", "oneself"),
            anyone=("beliebige Figur", "anyone"),
            around=("alle anderen in Reichweite", "everyone else in range"),
        ),
    ]
    range: Annotated[
        Amount | None,
        Label("Reichweite", "Range"),
        Hint(
            "In Hex. Ohne Angabe so weit, wie man sieht.",
            "In hexes. Without one, as far as one can see.",
        ),
    ] = None
    range_per_charge: Annotated[
        bool,
        Label("Reichweite pro Ladung", "Range per point of energy"),
        Hint("Überladen vervielfacht die Reichweite.", "Overloading multiplies the range."),
    ] = False
    effects: Effects
    common: Annotated[
        bool,
        Label("Allgemein bekannt", "Commonly known"),
        Hint(
            "Wer Energie sammeln kann, kennt diesen Zauber.",
            "Whoever can gather energy knows this spell.",
        ),
    ] = False
    own_form: Annotated[
        bool,
        Label("Eigene Form", "Own form"),
        Hint(
            "Wer ihn wirkt, wählt einmal sein Aussehen, etwa Blitz oder Feuerball.",
            "Each mage chooses its look once, such as lightning or a fireball.",
        ),
    ] = False

    @property
    def targeted(self) -> bool:
        return self.target not in ("self", "around")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.effects:
            raise Refusal("no-effect", "A spell needs at least one effect. Add one.")
        self.effect_scope.require(self.effects, label_of(Spell, "effects"))
        if self.release == "aimed" and not self.targeted:
            raise Refusal(
                "nothing-to-aim-at",
                "An aimed spell needs one target. Choose another “{target}” or “{release}”.",
                target=label_of(Spell, "target"),
                release=label_of(Spell, "release"),
            )
        senses = any(effect.kind == "sense_movement" for effect in self.effects)
        if self.range is None and (senses or self.target == "around"):
            raise Refusal("no-range", "A spell that works all around needs a range. Add one.")
        return self


class MagicItem(Good):
    """A shard, an orb or a potion. Potions are counted in portions, so that they can be shared."""

    first_fields = ("kind", "spell", "bundle")

    kind: Annotated[
        Literal["shard", "orb", "potion"],
        Label("Art", "Kind"),
        Hint(
            "Ein Scherben wirkt einmal, ein Orb immer wieder, ein Trank je Portion.",
            "A shard works once, an orb again and again, a potion once a portion.",
        ),
        ChoiceLabels(shard=("Scherben", "shard"), orb=("Orb", "orb"), potion=("Trank", "potion")),
    ]
    spell: Annotated[
        str | None,
        RefersTo("spells"),
        Spellings("Zauberspruch"),
        Label("Zauber", "Spell"),
        Hint(
            "Ein Scherben ohne Zauber ist leer und kann aufgeladen werden.",
            "A shard without one is blank and can be charged.",
        ),
    ] = None
    bundle: Annotated[
        int,
        Field(ge=1, le=999),
        Spellings("Stückzahl"),
        Label("Portionen", "Portions"),
        Hint("So viele Anwendungen gibt es für den Preis.", "How many uses the price buys."),
    ] = 1

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.spell is None and self.kind != "shard":
            raise Refusal("no-spell", "An orb or a potion needs a spell. Add one.")
        return self


class MagicRulings(Switches):
    topic = Name("Magie", "Magic")

    most_charges: Annotated[
        DiceCount,
        Label("Höchste Ladung", "Most points of energy"),
        Hint("So weit lässt sich ein Zauber überladen.", "How far a spell can be overloaded."),
    ]
    backlash: Annotated[
        Literal["any_failure", "overload_only"],
        Label("Rückschlag", "Backlash"),
        Hint(
            "Wann misslungenes Energiesammeln die Nachbarfelder trifft.",
            "When a failed gathering hits the neighbouring hexes.",
        ),
        ChoiceLabels(
            any_failure=("bei jedem Misserfolg", "on any failure"),
            overload_only=("nur beim Überladen", "only when overloading"),
        ),
    ]
    backlash_damage: Annotated[
        Dice,
        Label("Rückschlag-Schaden", "Backlash damage"),
        Hint("Pro Spielzug des Sammelns.", "For each turn of gathering."),
    ]
    energy_ball_damage: Annotated[Dice, Spellings("Energieball-Schaden")]
