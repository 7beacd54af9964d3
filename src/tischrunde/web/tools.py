"""The game master's tools: dialogs that open from one list, on any tab."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.web.sitting import Sitting
from tischrunde.wording import Wordable


@dataclass(frozen=True)
class Tool:
    label: Wordable
    icon: str
    """The name of a Material icon."""
    open: Callable[[Sitting], object]
