"""What a rule set supplies for character sheets. It is optional, and no other PDF needs it."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Refusal
from tischrunde.printing.blocks import Block
from tischrunde.rulebook import BaseTables

T = TypeVar("T", bound=BaseTables, contravariant=True)
F = TypeVar("F", bound=Figure, contravariant=True)


class Paper(Protocol[T, F]):
    def sheet_blocks(self, tables: T, figure: F) -> Sequence[Block]:
        """A character sheet between its title and the story."""


@runtime_checkable
class HasPaper(Protocol):
    """A rule set with printable character sheets."""

    def paper(self) -> Paper[Any, Any]: ...


def paper_of(ruleset: RuleSet[Any]) -> Paper[Any, Any]:
    if not isinstance(ruleset, HasPaper):
        raise Refusal(
            "no-paper",
            "{rules} has no character sheet to print. The command “sheet” shows the values.",
            rules=ruleset.name,
        )
    return ruleset.paper()
