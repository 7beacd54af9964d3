"""Skills, and the numbers of learning and teaching."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.rulebook import Model, Row, Spelled
from tischrunde.rulesets.kerr.tables.kinds import (
    Amount,
)


class Skill(Row):
    min_iq: Annotated[Amount, Spelled("Mindest-IQ", "IQ")]
    attribute: Annotated[Literal["st", "dx", "iq"], Spelled("Attribut")] = "dx"


class LearningRulings(Model):
    missing_skill: Annotated[int, Field(ge=-99, le=0), Spelled("fehlende Fertigkeit")]
