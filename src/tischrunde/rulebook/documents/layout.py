"""What all formats share: cells put into a grid, values as text, and the text above a table."""

from collections import deque
from collections.abc import Iterable
from decimal import Decimal
from math import isfinite
from typing import NamedTuple

from tischrunde.rulebook.documents.limits import Budget
from tischrunde.rulebook.files.numbers import number_for_file
from tischrunde.rulebook.spreadsheets.grid import MAX_COLUMNS, Grid, Line, clean_cell

_CAPTIONS = 3


class Paragraph(NamedTuple):
    text: str
    nested: bool = False
    """It is an item of a list within a list."""


def cell_text(paragraphs: Iterable[Paragraph]) -> str:
    """A line for each paragraph. The items nested under one are its parts, with ; between."""
    pieces = (
        ("; " if paragraph.nested else "\n") + paragraph.text
        for paragraph in paragraphs
        if paragraph.text.strip() or not paragraph.nested
    )
    return "".join(pieces).removeprefix("; ").strip()


def number_text(number: float, *, percent: bool = False) -> str:
    """A stored number in the 15 digits that a spreadsheet keeps, spelled to have one reading."""
    shown = number * 100 if percent else number
    return str(number_for_file(Decimal(f"{shown:.15g}")) if isfinite(shown) else shown)


class Captions:
    """The heading and the last paragraphs since the previous table of a text."""

    def __init__(self) -> None:
        self._heading = ""
        self._recent: deque[str] = deque(maxlen=_CAPTIONS)

    def add(self, text: str, *, heading: bool) -> None:
        if text := " ".join(clean_cell(text).split()):
            self._recent.appendleft(text)
            self._heading = text if heading else self._heading

    def take(self) -> tuple[str, ...]:
        """Those of the table that begins here, the likeliest title first."""
        taken = tuple(dict.fromkeys(filter(None, (self._heading, *self._recent))))
        self._heading = ""
        self._recent.clear()
        return taken


class GridBuilder:
    """Collects one table's cells. Rows count from 1 and columns from 0."""

    def __init__(self, budget: Budget) -> None:
        budget.count_table()
        self._budget = budget
        self._rows: dict[int, list[str]] = {}
        self._merged: list[tuple[range, range]] = []

    def put(self, row: int, column: int, text: str, *, down: int = 1, across: int = 1) -> None:
        """Fill a cell, or a block of equal ones."""
        if not (text := clean_cell(text)):
            return
        self._budget.count_cells(down * across, len(text))
        for number in range(row, row + down):
            cells = self._rows.setdefault(number, [])
            self._pad(cells, column)
            cells[column : column + across] = [text] * across

    def merge(self, row: int, column: int, *, down: int, across: int) -> None:
        if down > 1 or across > 1:
            columns = range(column, min(column + across, MAX_COLUMNS))
            self._merged.append((range(row, row + down), columns))

    def grid(self, captions: tuple[str, ...], *, hidden: bool = False) -> Grid:
        """A merged cell's text stands in each of its rows, and only in its first column."""
        covered: dict[int, set[int]] = {}
        end = max(self._rows, default=0) + 1
        for rows, columns in (merged for merged in self._merged if merged[1]):
            first = self._rows.get(rows.start, [])
            text = first[columns.start] if columns.start < len(first) else ""
            reached = range(rows.start, min(rows.stop, end))
            self._budget.count_cells(len(reached), len(text))
            for number in filter(self._rows.__contains__, reached):
                self._budget.count_cells(len(columns) - 1)
                self._pad(self._rows[number], columns.start)
                self._rows[number][columns.start : columns.stop] = [text] + [""] * len(columns[1:])
                covered.setdefault(number, set()).update(columns[1:])
        lines = [
            Line(number, cells, frozenset(covered.get(number, ())))
            for number, cells in sorted(self._rows.items())
            if any(cells)
        ]
        return Grid(lines, captions, hidden)

    def _pad(self, cells: list[str], length: int) -> None:
        if (missing := length - len(cells)) > 0:
            self._budget.count_cells(missing)
            cells += [""] * missing
