"""What a new row needs and a printed table has no column for, such as a weapon's skill."""

import re
from functools import cached_property

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook.files.names import IndexedTable, fold, truncate
from tischrunde.rulebook.spreadsheets.grid import Line
from tischrunde.rulebook.spreadsheets.header import Header
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Column
from tischrunde.rulebook.tables.rows import Row

_SHORTEST_ENDING = 3


class Guesser:
    def __init__(self, tables: BaseTables, header: Header, lines: list[Line]) -> None:
        self._tables, self._header, self._lines = tables, header, lines
        self._rows = IndexedTable(tables.by_table().get(header.section.name, {}))
        self._endings: dict[str, dict[str, str]] = {}

    def guess(self, column: Column, name: str, line: Line) -> tuple[str, Localizable] | None:
        """The key that the row most likely refers to, and a notice that says so."""
        if not column.refers_to or column.many:
            return None
        targets = self._tables.by_table()[column.refers_to]
        key = self._by_name(column, truncate(name)) or self._by_neighbours(column, line)
        if key is None:
            return None
        notice = _(
            "For “{name}”, “{label}” is taken to be “{value}”. A column “{label}” sets it.",
            name=truncate(name),
            label=column.label,
            value=targets[key],
        )
        return key, notice

    def _by_name(self, column: Column, name: str) -> str | None:
        """A “Kriegshammer” is a “Hammer”, and a “Wurfspeer” is wielded like a “Speer”."""
        if column.name not in self._endings:
            targets = self._tables.by_table()[column.refers_to or ""]
            used = [(row, getattr(row, column.name)) for row in self._rows.values()]
            named = [*used, *((targets[key], key) for _row, key in used if key)]
            self._endings[column.name] = {fold(s): key for row, key in named for s in row.spellings}
        words = map(fold, reversed(re.findall(r"\w+", name)))
        endings = (w[at:] for w in words for at in range(len(w) - _SHORTEST_ENDING + 1))
        return next(filter(None, map(self._endings[column.name].get, endings)), None)

    def _by_neighbours(self, column: Column, line: Line) -> str | None:
        """What the known rows between the same two empty rows agree on, if they are several."""
        neighbours = self._blocks[line.number]
        keys: set[str] = {getattr(row, column.name) for row in neighbours}
        return keys.pop() if len(keys) == 1 and len(neighbours) > 1 else None

    @cached_property
    def _blocks(self) -> dict[int, list[Row]]:
        blocks: dict[int, list[Row]] = {}
        for line in self._lines:
            alone = len(line.filled) == 1
            block = blocks[line.number] = [] if alone else blocks.get(line.number - 1, [])
            row = self._rows.by_fold.get(fold(line.cell(self._header.name_position)))
            if row and not alone:
                block.append(row)
        return blocks
