"""Weapons, armour and shields."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import Called, Hint, RefersTo, Spelled, Ware
from tischrunde.rulesets.kerr.tables.kinds import Adjustment, Amount, Damage, Factor, Protection


class Weapon(Ware):
    min_st: Annotated[Amount, Spelled("Mindeststärke"), Called("Mindest-ST", "Minimum ST")]
    damage: Damage
    two_handed_damage: Annotated[
        Dice | None,
        Spelled("Zweihandschaden"),
        Called("Schaden zweihändig", "Two-handed damage"),
        Hint(
            "Für eine Einhandwaffe, die man auch mit beiden Händen führen kann.",
            "For a one-handed weapon that may also be held in both hands.",
        ),
    ] = None
    hands: Annotated[Literal[1, 2], Spelled("Hände")] = 1
    skill: Annotated[str, RefersTo("skills"), Spelled("Fertigkeit", "Talent")]
    missile: Annotated[bool, Spelled("Fernkampfwaffe"), Called("Fernwaffe", "Missile weapon")] = (
        False
    )
    throwable: Annotated[bool, Spelled("werfbar")] = False
    charge_factor: Annotated[
        Factor,
        Spelled("Charge"),
        Called("Sturmfaktor", "Charge factor"),
        Hint(
            "Damit wird der Schaden beim Stürmen malgenommen.",
            "What the damage of a charge is multiplied by.",
        ),
    ] = 1
    ammunition: Annotated[str | None, RefersTo("goods"), Spelled("Munition")] = None
    loading_turns: Annotated[
        Amount,
        Called("Ladezeit", "Loading time"),
        Hint("So viele Spielzüge zwischen zwei Schüssen.", "The turns between two shots."),
    ] = 0


class Cover(Ware):
    """What armour and shields share."""

    protection: Protection
    dx: Annotated[
        Adjustment,
        Spelled("DX adj", "adj. DX", "Geschicklichkeit"),
        Called("DX-Anpassung", "DX adjustment"),
        Hint(
            "Wird zur DX gezählt. Ein Abzug hat ein Minus.",
            "Added to the wearer’s DX. A penalty has a minus.",
        ),
    ] = 0
    ma: Annotated[
        Adjustment,
        Spelled("MA adj", "adj. MA", "Bewegung"),
        Called("MA-Anpassung", "MA adjustment"),
        Hint(
            "Wird zur MA gezählt. Ein Abzug hat ein Minus.",
            "Added to the wearer’s MA. A penalty has a minus.",
        ),
    ] = 0


class Armour(Cover):
    can_swim: Annotated[
        bool, Spelled("Schwimmen", "kann schwimmen"), Called("Erlaubt Schwimmen", "Allows swimming")
    ] = True


class Shield(Cover):
    pass
