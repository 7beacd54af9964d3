"""The base class of each rule set's draft: a character that is still being built."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self, TypeVar

from tischrunde.engine import Figure
from tischrunde.i18n import Localizable, Money, Name, Refusal
from tischrunde.rulebook import BaseTables, Ware

F = TypeVar("F", bound=Figure)


@dataclass(frozen=True, kw_only=True)
class CharacterDraft(ABC):
    """The player's choices. Each change returns a new draft, or refuses with its reason."""

    tables: BaseTables
    name: str = ""
    story: Mapping[str, str] = field(default_factory=dict)
    may_overspend: bool = False
    earned: Decimal = Decimal(0)
    """What a character that is reworked owns beyond the starting money."""

    @classmethod
    @abstractmethod
    def blank(cls, tables: Any) -> Self: ...

    @classmethod
    def from_figure(cls, tables: BaseTables, figure: Figure) -> Self:
        """A draft for reworking a character, with as much of it as a builder shows."""
        draft = cls.blank(tables)._with_choices_of(figure)
        earned = figure.money - draft.money_left
        return replace(draft, name=figure.name.de, story=figure.story, earned=earned)

    @abstractmethod
    def _with_choices_of(self, figure: Any) -> Self: ...

    @abstractmethod
    def refit(self) -> Self:
        """Without the rows that its tables lack or no longer offer."""

    @property
    @abstractmethod
    def figure(self) -> Figure:
        """The character as it stands, before its gear is paid for."""

    @property
    @abstractmethod
    def description(self) -> Localizable:
        """A few words that tell it from another draft of the same name."""

    @property
    @abstractmethod
    def money_left(self) -> Decimal: ...

    def with_name(self, name: str) -> Self:
        return replace(self, name=name)

    def with_story(self, heading: str, words: str) -> Self:
        return replace(self, story={**self.story, heading: words})

    def finished(self) -> Figure:
        """The character to send to the table, with the unspent money in its purse."""
        if not self.name.strip():
            raise Refusal("no-name", "Give your character a name first.")
        return replace(self.figure, money=max(self.money_left, Decimal(0)))

    def _new_figure(self, figure_type: type[F], health: int, **values: Any) -> F:
        """An unhurt, unapproved figure with the draft's name and story."""
        name = self.name.strip()
        return figure_type(
            name=Name(name, name),
            story={key: words.strip() for key, words in self.story.items() if words.strip()},
            health=health,
            max_health=health,
            approved=False,
            **values,
        )

    def _checked_purchase(self, ware: Ware) -> Self:
        """Itself, unless the ware just added is not for sale or has overdrawn the purse."""
        if ware.price is None:
            raise Refusal("not-for-sale", "Not for sale.")
        if self.money_left < 0 and not self.may_overspend:
            raise Refusal("too-dear", "You are {money} short.", money=Money(-self.money_left))
        return self


D = TypeVar("D", bound=CharacterDraft)
