"""Weapons, armour and shields."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import Hint, Label, RefersTo, Spellings, Traits, Ware
from tischrunde.rulesets.kerr.tables.field_types import (
    Adjustment,
    Amount,
    Damage,
    Factor,
    Protection,
)


class Weapon(Ware):
    min_st: Annotated[Amount, Spellings("Mindeststärke"), Label("Mindest-ST", "Minimum ST")]
    damage: Damage
    two_handed_damage: Annotated[
        Dice | None,
        Spellings("Zweihandschaden"),
        Label("Schaden zweihändig", "Two-handed damage"),
        Hint(
            "Für eine Einhandwaffe, die man auch mit beiden Händen führen kann.",
            "For a one-handed weapon that may also be held in both hands.",
        ),
    ] = None
    hands: Annotated[Literal[1, 2], Spellings("Hände")] = 1
    skill: Annotated[str, RefersTo("skills"), Spellings("Fertigkeit", "Talent")]
    missile: Annotated[bool, Spellings("Fernkampfwaffe"), Label("Fernwaffe", "Missile weapon")] = (
        False
    )
    throwable: Annotated[bool, Spellings("werfbar")] = False
    charge_factor: Annotated[
        Factor,
        Spellings("Charge"),
        Label("Sturmfaktor", "Charge factor"),
        Hint(
            "Damit wird der Schaden beim Stürmen malgenommen.",
            "What the damage of a charge is multiplied by.",
        ),
    ] = 1
    ammunition: Annotated[str | None, RefersTo("goods"), Spellings("Munition")] = None
    loading_turns: Annotated[
        Amount,
        Label("Ladezeit", "Loading time"),
        Hint("So viele Spielzüge zwischen zwei Schüssen.", "The turns between two shots."),
    ] = 0
    traits: Traits = ()


class Cover(Ware):
    """What armour and shields share."""

    protection: Protection
    dx: Annotated[
        Adjustment,
        Spellings("DX adj", "adj. DX", "Geschicklichkeit"),
        Label("DX-Anpassung", "DX adjustment"),
        Hint(
            "Wird zur DX gezählt. Ein Abzug hat ein Minus.",
            "Added to the wearer’s DX. A penalty has a minus.",
        ),
    ] = 0
    ma: Annotated[
        Adjustment,
        Spellings("MA adj", "adj. MA", "Bewegung"),
        Label("MA-Anpassung", "MA adjustment"),
        Hint(
            "Wird zur MA gezählt. Ein Abzug hat ein Minus.",
            "Added to the wearer’s MA. A penalty has a minus.",
        ),
    ] = 0


class Armour(Cover):
    can_swim: Annotated[
        bool,
        Spellings("Schwimmen", "kann schwimmen"),
        Label("Erlaubt Schwimmen", "Allows swimming"),
    ] = True
    traits: Traits = ()


class Shield(Cover):
    traits: Traits = ()
