"""What the game master is asked to decide, as their page shows it."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.wording import Wordable


@dataclass(frozen=True, kw_only=True)
class Question:
    key: str
    """The same for as long as the question is open."""
    title: Wordable
    wish: Wordable
    detail: Wordable | None
    no: tuple[Wordable, Callable[[], object]]
    yes: tuple[Wordable, Callable[[], object]]
    """Each answer has its button's label and what a tap on it does."""
