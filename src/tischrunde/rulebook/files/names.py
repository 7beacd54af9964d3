"""Matching the names that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from tischrunde.i18n import Joined, Localizable, Refusal
from tischrunde.rulebook.tables.rows import Row

R = TypeVar("R", bound=Row)

MAX_QUOTE_LENGTH = 80
MAX_CHOICES = 40


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The same string for every case, spacing, punctuation and way of writing an umlaut."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    return re.sub(r"(?<=[aou])e+", "", letters)


def truncate(text: str) -> str:
    return text if len(text) <= MAX_QUOTE_LENGTH else text[:MAX_QUOTE_LENGTH] + "…"


def nearest(name: str, spellings: Iterable[str], likeness: float = 0.6) -> str | None:
    by_fold = {fold(spelling): spelling for spelling in reversed(list(spellings))}
    found = difflib.get_close_matches(fold(truncate(name)), by_fold, n=1, cutoff=likeness)
    return by_fold[found[0]] if found else None


def unknown_name(name: str, spellings: Iterable[str], choices: Iterable[Localizable]) -> Refusal:
    """The refusal of an unknown name. It suggests the nearest spelling, or lists the choices."""
    if suggestion := nearest(name, spellings):
        return Refusal(
            "unknown_name",
            "“{name}” is unknown. Did you mean “{suggestion}”?",
            name=truncate(name),
            suggestion=suggestion,
        )
    if not (listed := list(choices)):
        return Refusal("unknown_name", "“{name}” is unknown. Add it first.", name=truncate(name))
    return Refusal(
        "unknown_name",
        "“{name}” is unknown. Choose from: {choices}.",
        name=truncate(name),
        choices=Joined([*listed[:MAX_CHOICES], "…" if len(listed) > MAX_CHOICES else None]),
    )


def maybe_misspelled(problem: Refusal, name: str, rows: Mapping[str, Row]) -> Refusal:
    """The refusal of an incomplete new row, with the row that may have been meant instead."""
    spellings = (spelling for row in rows.values() for spelling in row.spellings)
    if not (meant := nearest(name, spellings, 0.7)):
        return problem
    return Refusal(
        "missing_key",
        "{problem} Or did you mean to change “{suggestion}”, not to add a row?",
        problem=problem.text,
        suggestion=meant,
    )


class IndexedTable(dict[str, R]):
    """A table with an index that speeds up `find`. It must not change after the first look-up."""

    @cached_property
    def by_fold(self) -> dict[str, R]:
        return {fold(name): row for row in reversed(self.values()) for name in row.spellings}


def find(rows: Mapping[str, R] | Iterable[R], name: str) -> R:
    """The row with this key, name or alias. Retired rows are found too."""
    if isinstance(rows, Mapping) and name in rows:
        found: R = rows[name]
        return found
    if isinstance(rows, IndexedTable) and fold(name) in rows.by_fold:
        indexed: IndexedTable[R] = rows
        return indexed.by_fold[fold(name)]
    candidates: list[R] = list(rows.values() if isinstance(rows, Mapping) else rows)
    wanted = fold(name)
    for row in candidates:
        if wanted in map(fold, row.spellings):
            return row
    offered = [row for row in candidates if not row.retired]
    raise unknown_name(name, (spelling for row in offered for spelling in row.spellings), offered)
