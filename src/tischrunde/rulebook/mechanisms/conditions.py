"""A kind of condition: its traits while it lasts, how long that is, and what ends it."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tischrunde.i18n import Listed, Localizable, Refusal, _
from tischrunde.rulebook.mechanisms.effects import CheckModifier
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.mechanisms.wording import Clause, Sentence, Terms, with_aside
from tischrunde.rulebook.tables.base import TRAITS, BaseTables
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulebook.tables.rows import Hint, Label, OnlyWith, Row, Spellings, Traits

MAX_TURNS = 999
HOUR, DAY = 60, 24 * 60
MAX_MINUTES = 999 * DAY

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
    terms: ClassVar[Terms]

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

    def in_words(self, tables: BaseTables) -> Sentence:
        """It also says what its traits do, as far as the reader of `tables` may know them."""
        rows = (tables.by_table()[TRAITS].get(key) for key in self.traits)
        brought = tuple(
            with_aside(_("“{text}”", text=row), Clause(row.in_words(tables)))
            for row in rows
            if isinstance(row, Trait) and tables.is_listed(f"{TRAITS}.{row.key}")
        )
        long = self._how_long
        if self.check:
            check = self.terms.check(self.check, self.check_modifier)
            until = _("until {check} succeeds", check=check)
            long = _("{first} or {second}", first=long, second=until) if long else until
        lasts = _("it lasts {long}", long=long or _("until further notice"))
        if not brought:
            return Sentence(lasts)
        return Sentence(_("{lasts}, and brings {traits}", lasts=lasts, traits=Listed(brought)))

    @property
    def _how_long(self) -> Localizable | None:
        if self.turns is not None:
            return self.terms.lasting(self.turns)
        if self.minutes is None:
            return None
        if self.minutes % DAY == 0:
            days = self.minutes // DAY
            return _("for a day") if days == 1 else _("for {count} days", count=days)
        if self.minutes % HOUR == 0:
            hours = self.minutes // HOUR
            return _("for an hour") if hours == 1 else _("for {count} hours", count=hours)
        minutes = self.minutes
        return _("for a minute") if minutes == 1 else _("for {count} minutes", count=minutes)

    @model_validator(mode="after")
    def _has_one_duration(self) -> Self:
        if self.turns is not None and self.minutes is not None:
            raise Refusal(
                "two-durations",
                "A condition has one duration. Keep either “{first}” or “{second}”.",
                first=label_of(type(self), "turns"),
                second=label_of(ConditionRow, "minutes"),
            )
        return self
