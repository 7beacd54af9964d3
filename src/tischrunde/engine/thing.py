"""Things in free text, which need no row in the rules."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from tischrunde.i18n import Language, Name

ThingId: TypeAlias = str


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A key, a letter or a heap of pearls. The game master's note on it is in `World.notes`."""

    id: ThingId = ""
    name: Name
    description: Name | None = None
    count: int = 1
    worth: Decimal | None = None
    """What one piece is worth."""

    def localize(self, language: Language) -> str:
        return language(self.name)
