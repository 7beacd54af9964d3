"""Choosing among the rows of a table, of which the retired ones are no longer offered."""

from collections.abc import Mapping
from typing import TypeVar

from tischrunde.rulebook import Row

R = TypeVar("R", bound=Row)


def offered(rows: Mapping[str, R], *kept: str | None) -> dict[str, R]:
    """The rows that are not retired, and those among `kept`, which a figure has already."""
    return {key: row for key, row in rows.items() if not row.retired or key in kept}


def open_to_all(rows: Mapping[str, R]) -> dict[str, R]:
    """The rows that a new character can have: neither retired nor still to be found."""
    return {key: row for key, row in rows.items() if row.on_offer}


def if_offered(rows: Mapping[str, Row], key: str | None) -> str | None:
    return key if key and key in rows and rows[key].on_offer else None
