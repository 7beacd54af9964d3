"""Schools, spells and magic items."""

from typing import Annotated, Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, Row, Spelled, Ware


class School(Row):
    pass


class Material(Row):
    pass


class Ambience(Row):
    pass


class Spell(Row):
    pass


class MagicItem(Ware):
    pass


class MagicRulings(Model):
    backlash: Annotated[Literal["any_failure", "overload_only"], Spelled("Rückschlag")]
    energy_ball_damage: Annotated[Dice, Spelled("Energieball-Schaden")]
