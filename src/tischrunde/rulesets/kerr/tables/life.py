"""The numbers of life between fights."""

from typing import Annotated

from tischrunde.rulebook import Spelled
from tischrunde.rulebook.goods import TradeRulings
from tischrunde.rulesets.kerr.tables.kinds import (
    Amount,
)


class LifeRulings(TradeRulings):
    first_aid: Annotated[Amount, Spelled("Erste Hilfe")]
    healer_kit_bonus: Annotated[Amount, Spelled("Heiler-Set-Bonus")]
    rest_per_day: Annotated[Amount, Spelled("Erholung pro Tag")]
