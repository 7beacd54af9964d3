"""Tables whose rows are grouped under labels such as “IQ 7”, as KERR's skills are."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from tischrunde.i18n import Refusal
from tischrunde.rulebook.files.fields import find_field
from tischrunde.rulebook.files.names import IndexedTable, fold, truncate
from tischrunde.rulebook.spreadsheets.grid import Line
from tischrunde.rulebook.spreadsheets.header import REMARKS, Header
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Column, Kind, Section, columns, sections
from tischrunde.rulebook.tables.rows import Model

_GROUP_LABEL = re.compile(r"(?:ab |min\.? ?)?(\D+?) ?(\d{1,3}) ?[+:]?(?: ?\(\D*\))?", re.IGNORECASE)


@cache
def grouping(model: type[Model]) -> Column | None:
    """The number that a printed table may group its rows by: all that a row needs but a name."""
    needed = [c for c in columns(model).values() if c.required and c.name != "name"]
    return needed[0] if len(needed) == 1 and needed[0].kind is Kind.WHOLE else None


def group_number(section: Section, cell: str) -> str | None:
    """The number in a label such as “IQ 7”, which holds for the rows from there on."""
    column = grouping(section.model) if section.is_table else None
    label = _GROUP_LABEL.fullmatch(" ".join(truncate(cell).split())) if column else None
    if column and label and find_field(section.model, label[1]) == column.name:
        return label[2]
    return None


def grouped_headers(lines: list[Line], tables: BaseTables) -> Iterator[Header]:
    """Headers for a table without titles that begins with a label. It has names and remarks."""
    for section in sections(type(tables)).values():
        if not (labels := _labelled(lines[0], section)):
            continue
        known = IndexedTable(tables.by_table()[section.name]).by_fold
        cells = [
            (position, fold(truncate(line.cells[position])))
            for line in lines
            for position in line.filled
            if not group_number(section, line.cells[position])
        ]
        filled = Counter(position for position, _cell in cells)
        named = Counter(position for position, cell in set(cells) if cell in known)
        if filled:
            names = max(filled, key=lambda p: (named[p], filled[p], -p))
            beside = (p for p in (names + 1, names - 1) if filled[p] and p not in labels)
            fields = {names: "name", next(beside, max(*filled, *labels) + 1): REMARKS}
            yield Header(section, Line(lines[0].number - 1, []), fields)


def _labelled(line: Line, section: Section) -> list[int]:
    return [position for position in line.filled if group_number(section, line.cells[position])]


def with_groups(
    header: Header, lines: list[Line], locate: Callable[[Line, int, Refusal], Refusal]
) -> Iterator[tuple[Line, str | None]]:
    """Each line without its label, and the number that holds for it."""
    section, names = header.section, header.name_position
    grouped = grouping(section.model) if section.is_table else None
    may_hold_label = (None, "name", grouped.name) if grouped else ()
    group, label, column = None, "", names
    for line in lines:
        found = [p for p in _labelled(line, section) if header.fields.get(p) in may_hold_label]
        if found:
            label, column = line.cells[found[0]], found[0]
            group = group_number(section, label)
        elif column == names or not (cell := line.cell(column)):
            yield line, group
            continue
        elif cell.isdecimal():
            group = cell
        elif line.cell(names) or fold(cell)[:2] == fold(label)[:2]:
            problem = Refusal(
                "bad_label",
                "“{text}” does not fit here. Write it like “{label}”.",
                text=truncate(cell),
                label=truncate(label),
            )
            raise locate(line, column, problem)
        yield line._replace(cells=[*line.cells[:column], "", *line.cells[column + 1 :]]), group
