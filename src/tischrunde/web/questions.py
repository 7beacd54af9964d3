"""A yes-or-no question that is put to the game master in a dialog."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.i18n import Localizable


@dataclass(frozen=True, kw_only=True)
class Question:
    key: str
    """The same for as long as the question is open."""
    title: Localizable
    wish: Localizable
    detail: Localizable | None
    warning: Localizable | None = None
    awaited: bool = True
    """Whether a player waits for the answer."""
    no: tuple[Localizable, Callable[[], object]]
    yes: tuple[Localizable, Callable[[], object]]
    """Each answer has its button's label and what a tap on it does."""
