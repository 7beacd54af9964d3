"""The game master's tools: dialogs that open from one list, on any tab."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tischrunde.engine import Command
from tischrunde.i18n import Localizable
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class Tool:
    label: Localizable
    icon: str
    """The name of a Material icon."""
    open: Callable[[PageSession], object]

    @classmethod
    def sending(cls, label: Localizable, icon: str, command: Command[Any]) -> "Tool":
        """A tool that needs no dialog, and sends its command at once."""
        return cls(label, icon, lambda session: session.send(command))
