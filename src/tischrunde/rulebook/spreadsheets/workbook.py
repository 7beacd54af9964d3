"""Rule tables as one Excel workbook, which LibreOffice and Numbers open too.

openpyxl is slow to import, so import this module only when a workbook is asked for.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from tischrunde.i18n import Language, Localizable, Refusal
from tischrunde.rulebook.spreadsheets.grid import clean_cell, visible
from tischrunde.rulebook.spreadsheets.writing import section_rows
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Section

MAX_CELL_LENGTH = 32_767
_MAX_NAME_LENGTH = 31
_NARROWEST, _WIDEST = 8, 50
_TEXT = "@"


def write_workbook(tables: BaseTables, listed: Iterable[Section], language: Language) -> bytes:
    """A sheet for each table. Numbers are numbers, and no text becomes a formula or a date."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "Tischrunde"
    for section in listed:
        name = re.sub(r"[\[\]:*?/\\]", " ", language(section.label))[:_MAX_NAME_LENGTH]
        _fill(workbook.create_sheet(name), section_rows(tables, section, language), language)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _fill(sheet: Worksheet, rows: list[Sequence[Localizable | None]], language: Language) -> None:
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    widths = [_NARROWEST] * len(rows[0])
    for number, row in enumerate(rows, 1):
        for position, value in enumerate(row):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, position + 1)
            cell.alignment = wrapped
            if isinstance(value, int | Decimal):
                cell.value = value
                continue
            text = _guarded(visible(language(value)))
            if len(text) > MAX_CELL_LENGTH:
                raise Refusal(
                    "too_long",
                    "“{table}”, row {row}: A workbook's cell holds at most {limit} characters. "
                    "Shorten it, or download the table as CSV.",
                    table=sheet.title,
                    row=str(number),
                    limit=MAX_CELL_LENGTH,
                )
            cell.value = text
            # openpyxl takes “=…” for a formula, and a spreadsheet would once the cell is edited.
            cell.data_type, cell.number_format = "s", _TEXT
            widths[position] = max(widths[position], len(text) + 2)
            if number == 1:
                cell.font = bold
    for position, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(position)].width = min(width, _WIDEST)
    sheet.freeze_panes = "B2"


def _guarded(text: str) -> str:
    """Reading drops the apostrophe of “'=x”, which CSV needs. So the text's own gets a second."""
    return text if clean_cell(text) == text.strip() else f"'{text}"
