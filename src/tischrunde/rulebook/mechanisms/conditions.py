"""A kind of condition: its traits while it lasts, how long that is, and what ends it."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Refusal
from tischrunde.rulebook.mechanisms.effects import CheckModifier
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulebook.tables.rows import Hint, Label, OnlyWith, Row, Spellings, Traits

MAX_TURNS = 999
MAX_MINUTES = 999 * 24 * 60

ENDING_CHECK = Label("Endet mit Probe", "Ends with a check")
ENDING_HINT = Hint(
    "Sie wird im Kampf zwischen zwei Zügen gewürfelt.",
    "It is rolled between two turns of a fight.",
)


class ConditionRow(Row):
    """Any condition of this name is this one, whoever has put it on a figure.

    A rule set's subclass narrows `check` to its own kinds.
    """

    named_ahead: ClassVar[bool] = True

    traits: Traits = ()
    turns: Annotated[
        int | None,
        Field(ge=0, le=MAX_TURNS),
        Spellings("Dauer", "Spielzüge", "Runden", "rounds"),
        Label("Dauer in Zügen", "Duration in turns"),
        Hint(
            "Nach dem laufenden Zug. Ohne Dauer hält er, bis ihn etwas beendet.",
            "After the present turn. Without a duration it lasts until something ends it.",
        ),
    ] = None
    minutes: Annotated[
        int | None,
        Field(ge=1, le=MAX_MINUTES),
        Spellings("Minuten"),
        Label("Dauer in Minuten", "Duration in minutes"),
        Hint("In Spielzeit. Ein Tag hat 1440.", "In game time. A day has 1440."),
    ] = None
    check: str | None = None
    check_modifier: Annotated[CheckModifier, OnlyWith("check")] = 0

    @model_validator(mode="after")
    def _has_one_duration(self) -> Self:
        if self.turns is not None and self.minutes is not None:
            raise Refusal(
                "two-durations",
                "A condition has one duration. Keep either “{first}” or “{second}”.",
                first=label_of(ConditionRow, "turns"),
                second=label_of(ConditionRow, "minutes"),
            )
        return self
