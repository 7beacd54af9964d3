"""A table, or the switches, as the rows of a spreadsheet."""

from tischrunde.i18n import Language
from tischrunde.rulebook.spreadsheets.cells import format_cell
from tischrunde.rulebook.spreadsheets.grid import write_csv
from tischrunde.rulebook.spreadsheets.header import NOTE, SWITCH_TITLES
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Section, columns

_LAST = ("weight_kg", "price", "price_label", "aliases", "note", "unknown", "retired")


def section_csv(tables: BaseTables, section: Section, language: Language) -> bytes:
    content, listed = getattr(tables, section.name), list(columns(section.model).values())
    if not section.is_table:
        switches = (
            (c.label, format_cell(c, getattr(content, c.name), tables, language), c.hint)
            for c in listed
        )
        return write_csv([list(SWITCH_TITLES.values()), *switches], language)
    listed.sort(key=lambda column: _LAST.index(column.name) if column.name in _LAST else -1)
    titles = [NOTE if column.name == "note" else column.label for column in listed]
    rows = (
        [format_cell(column, getattr(row, column.name), tables, language) for column in listed]
        for row in content.values()
    )
    return write_csv([titles, *rows], language)
