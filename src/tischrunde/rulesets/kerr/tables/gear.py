"""Weapons, armour and shields."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.rulebook import RefersTo, Spelled, Ware
from tischrunde.rulesets.kerr.tables.kinds import (
    Adjustment,
    Amount,
    Damage,
    Protection,
)


class Weapon(Ware):
    min_st: Annotated[Amount, Spelled("Mindest-ST", "Mindeststärke")]
    damage: Damage
    two_handed_damage: Annotated[Dice | None, Spelled("Schaden zweihändig", "Zweihandschaden")] = (
        None
    )
    """For a one-handed weapon that may also be held in both hands."""
    hands: Annotated[Literal[1, 2], Spelled("Hände")] = 1
    skill: Annotated[str, RefersTo("skills"), Spelled("Fertigkeit", "Talent")]
    missile: Annotated[bool, Spelled("Fernwaffe", "Fernkampfwaffe")] = False
    throwable: Annotated[bool, Spelled("werfbar")] = False
    charge_factor: Annotated[int, Field(ge=1, le=10), Spelled("Sturmfaktor", "Charge")] = 1
    ammunition: Annotated[str | None, RefersTo("goods"), Spelled("Munition")] = None
    loading_turns: Annotated[Amount, Spelled("Ladezeit")] = 0


class Cover(Ware):
    """What armour and shields share. `dx` and `ma` are added to the wearer's."""

    protection: Protection
    dx: Annotated[Adjustment, Spelled("DX adj", "adj. DX", "Geschicklichkeit")] = 0
    ma: Annotated[Adjustment, Spelled("MA adj", "adj. MA", "Bewegung")] = 0


class Armour(Cover):
    can_swim: Annotated[bool, Spelled("Schwimmen", "kann schwimmen")] = True


class Shield(Cover):
    pass
