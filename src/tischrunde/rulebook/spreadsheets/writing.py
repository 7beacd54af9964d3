"""A table, or the switches, as the rows of a spreadsheet."""

from collections.abc import Sequence

from tischrunde.i18n import Language, Localizable
from tischrunde.rulebook.spreadsheets.cells import format_cell
from tischrunde.rulebook.spreadsheets.grid import write_csv
from tischrunde.rulebook.spreadsheets.header import NOTE, SWITCH_TITLES
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Section, columns

_LAST = ("weight_kg", "price", "price_label", "aliases", "note", "unknown", "retired")


def section_csv(tables: BaseTables, section: Section, language: Language) -> bytes:
    return write_csv(section_rows(tables, section, language), language)


def section_rows(
    tables: BaseTables, section: Section, language: Language
) -> list[Sequence[Localizable | None]]:
    """The titles, and then each row or switch."""
    content, listed = getattr(tables, section.name), list(columns(section.model).values())
    if not section.is_table:
        switches = (
            (c.label, format_cell(c, getattr(content, c.name), tables, language), c.hint)
            for c in listed
        )
        return [list(SWITCH_TITLES.values()), *switches]
    listed.sort(key=lambda column: _LAST.index(column.name) if column.name in _LAST else -1)
    titles = [NOTE if column.name == "note" else column.label for column in listed]
    rows = (
        [format_cell(column, getattr(row, column.name), tables, language) for column in listed]
        for row in content.values()
    )
    return [titles, *rows]
