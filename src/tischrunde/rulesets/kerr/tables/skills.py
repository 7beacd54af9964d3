"""Skills, and the numbers of learning and teaching."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.rulebook import Model, Row, Spelled
from tischrunde.rulesets.kerr.tables.kinds import Amount

Successes = Annotated[int, Field(ge=1, le=20)]
ExtraDice = Annotated[int, Field(ge=0, le=5)]
Penalty = Annotated[int, Field(ge=-99, le=0)]


class Skill(Row):
    min_iq: Annotated[Amount, Spelled("Mindest-IQ", "IQ")]
    attribute: Annotated[Literal["st", "dx", "iq"], Spelled("Attribut")] = "dx"
    magical: Annotated[bool, Spelled("magisch")] = False
    """Teaching it takes the higher IQ."""


class LearningRulings(Model):
    missing_skill: Annotated[Penalty, Spelled("fehlende Fertigkeit")]
    phase_1_successes: Annotated[Successes, Spelled("Erfolge in Phase 1")]
    phase_1_extra_dice: Annotated[ExtraDice, Spelled("Zusatzwürfel in Phase 1")]
    phase_1_modifier: Annotated[Penalty, Spelled("Abzug in Phase 1")]
    phase_2_successes: Annotated[Successes, Spelled("Erfolge in Phase 2")]
    phase_2_extra_dice: Annotated[ExtraDice, Spelled("Zusatzwürfel in Phase 2")]
    phase_2_modifier: Annotated[Penalty, Spelled("Abzug in Phase 2")]
    teacher_iq: Annotated[Amount, Spelled("IQ zum Lehren")]
    magic_teacher_iq: Annotated[Amount, Spelled("IQ zum Lehren von Magie")]
