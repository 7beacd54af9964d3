"""Skills, and the numbers of learning, teaching and riding."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.i18n import Name
from tischrunde.rulebook import Hint, Label, Percentage, Row, Spellings, Switches, Traits
from tischrunde.rulesets.kerr.tables.field_types import ATTRIBUTE_WORDS, Amount, Penalty

Successes = Annotated[int, Field(ge=1, le=20)]
ExtraDice = Annotated[int, Field(ge=0, le=5)]


class Skill(Row):
    min_iq: Annotated[Amount, Spellings("IQ"), Label("Mindest-IQ", "Minimum IQ")]
    attribute: Annotated[
        Literal["st", "dx", "iq"],
        ATTRIBUTE_WORDS,
        Label("Attribut", "Attribute"),
        Hint("Dagegen wird die Probe gewürfelt.", "What its check is rolled against."),
    ] = "dx"
    magical: Annotated[
        bool,
        Label("Magisch", "Magical"),
        Hint("Wer sie lehrt, braucht den höheren IQ.", "Teaching it takes the higher IQ."),
    ] = False
    traits: Traits = ()


class LearningRulings(Switches):
    topic = Name("Fertigkeiten und Lernen", "Skills and learning")

    missing_skill: Annotated[
        Penalty,
        Label("Fehlende Fertigkeit", "Missing skill"),
        Hint(
            "Der Abzug auf die Probe, wenn man die Fertigkeit nicht hat.",
            "The penalty on a check without the skill.",
        ),
    ]
    phase_1_successes: Annotated[
        Successes,
        Label("Erfolge in Phase 1", "Successes in phase 1"),
        Hint(
            "So oft muss es bei Versuch und Irrtum gelingen, bis Phase 2 beginnt.",
            "How often trial and error must succeed before phase 2 begins.",
        ),
    ]
    phase_1_extra_dice: Annotated[
        ExtraDice,
        Label("Zusatzwürfel in Phase 1", "Extra dice in phase 1"),
        Hint("So viele Würfel kommen zur Probe hinzu.", "The dice that are added to the check."),
    ]
    phase_1_modifier: Annotated[Penalty, Label("Abzug in Phase 1", "Penalty in phase 1")]
    phase_2_successes: Annotated[
        Successes,
        Label("Erfolge in Phase 2", "Successes in phase 2"),
        Hint("Danach ist die Fertigkeit erlernt.", "After these the skill is learned."),
    ]
    phase_2_extra_dice: Annotated[
        ExtraDice, Label("Zusatzwürfel in Phase 2", "Extra dice in phase 2")
    ]
    phase_2_modifier: Annotated[Penalty, Label("Abzug in Phase 2", "Penalty in phase 2")]
    teacher_iq: Annotated[Amount, Label("IQ zum Lehren", "IQ to teach")]
    magic_teacher_iq: Annotated[Amount, Label("IQ zum Lehren von Magie", "IQ to teach magic")]


class RidingRulings(Switches):
    topic = Name("Reiten", "Riding")

    mount_strength: Annotated[
        Amount,
        Label("ST eines Reittiers", "ST of a mount"),
        Hint(
            "Ab dieser ST trägt ein Wesen mit natürlichem Angriff eine Figur.",
            "From this ST, a creature with a natural attack carries a rider.",
        ),
    ] = 20
    unskilled_riding_percent: Annotated[
        Percentage,
        Label("MA ohne Reiten in Prozent", "MA without Riding in percent"),
        Hint(
            "Diesen Teil der MA holt man ohne die Fertigkeit aus dem Reittier heraus.",
            "The share of its mount’s MA that a rider without the skill gets.",
        ),
    ] = 50
    mounting_check: Annotated[
        bool,
        Label("Probe zum Aufsitzen", "Check to mount"),
        Hint(
            "Wer nicht reiten kann, kommt im Kampf nur mit einer Probe in den Sattel.",
            "In a fight, a figure without the skill needs a check to get into the saddle.",
        ),
    ] = True
