"""The game master's tools: dialogs that open from one list, on any tab."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.i18n import Localizable
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class Tool:
    label: Localizable
    icon: str
    """The name of a Material icon."""
    open: Callable[[PageSession], object]
