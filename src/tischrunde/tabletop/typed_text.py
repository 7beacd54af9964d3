"""Lists and names as the game master types them into a field."""

import re

from tischrunde.engine.validation import check_length
from tischrunde.i18n import Name

MAX_LIST_LENGTH = 5_000
_ENTRY = re.compile(r"(?:\([^()\n]*\)|[^,;\n])+")


def list_entries(text: str) -> list[str]:
    """Split at line breaks, and at commas and semicolons outside brackets. Refuses a long list."""
    check_length(MAX_LIST_LENGTH, text)
    return list(filter(None, map(str.strip, _ENTRY.findall(text))))


def as_typed(text: str, before: Name | None) -> Name:
    """Typed text as a name. One that was left as it is keeps its other language."""
    text = text.strip()
    return before if before and text in (before.de, before.en) else Name(text, text)
