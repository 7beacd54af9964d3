"""A preview of changes to the tables, before they are accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tischrunde.i18n import Joined
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.changes import (
    Change,
    ChangeDescription,
    column_at,
    describe_changes,
    each_sentence_once,
    value_at,
)
from tischrunde.rulebook.tables.outline import columns, format_value, in_sentence
from tischrunde.rulebook.tables.rows import Row


def preview_changes(changes: Sequence[Change], tables: BaseTables) -> Iterator[ChangeDescription]:
    """Like `describe_changes`, but a new row lists its values, to show any that were misread."""
    changes = each_sentence_once(changes)
    for change, line in zip(changes, describe_changes(changes, tables), strict=True):
        if column_at(tables, change.path) is not None:
            yield line
            continue
        row: Row = value_at(tables, change.path)
        values = (
            Joined((column.label, format_value(column, getattr(row, name), tables)), " ")
            for name, column in columns(type(row)).items()
            if name != "name"
            and not in_sentence(type(row), name)
            and getattr(row, name) != column.default
        )
        yield replace(line, after=Joined((line.after, *values), " · "))
