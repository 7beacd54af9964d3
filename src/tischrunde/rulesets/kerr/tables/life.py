"""The numbers of life between fights."""

from typing import Annotated

from tischrunde.rulebook import Model, Spelled
from tischrunde.rulesets.kerr.tables.kinds import (
    Amount,
)


class LifeRulings(Model):
    first_aid: Annotated[Amount, Spelled("Erste Hilfe")]
    rest_per_day: Annotated[Amount, Spelled("Erholung pro Tag")]
