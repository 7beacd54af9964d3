"""What a rule set supplies for the playtest report. Without it there are no uses or rulings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from tischrunde.playtest.happenings import Happening
from tischrunde.playtest.occasions import Occasion
from tischrunde.playtest.uses import Use


class Playtest(Protocol):
    @property
    def OCCASIONS(self) -> Mapping[str, Occasion]:
        """By the key of a question in the book: when our answer to it decides something."""

    def uses(self, action: Sequence[Happening[Any]]) -> Iterable[Use]:
        """The uses of weapons and spells in all the events of one action."""


@runtime_checkable
class HasPlaytest(Protocol):
    def playtest(self) -> Playtest: ...
