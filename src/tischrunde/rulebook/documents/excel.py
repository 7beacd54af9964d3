"""The sheets of Excel's workbooks: .xlsx.

`load_workbook` builds every cell of a merged or linked range, however large, and its read-only
mode knows no merged cells. So this takes the steps of openpyxl's reader one by one.
"""

import warnings
from io import BytesIO
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.worksheet import Worksheet

from tischrunde.rulebook.documents.layout import GridBuilder, number_text
from tischrunde.rulebook.documents.limits import Budget
from tischrunde.rulebook.documents.package import damaged
from tischrunde.rulebook.spreadsheets.grid import Grid

# It warns of each feature that it would lose on saving, and we never save what we read.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")

_LAST_DATE = 2_958_465


class _SheetParser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """A formula that was saved without its value gives its own text, which fits nowhere."""
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if formula is not None and cell["value"] is None and element.get("t") != "str":
            cell["value"] = f"={formula.text or ''}"
        return cell


def read_grids(packed: BytesIO, budget: Budget) -> list[Grid]:
    reader = ExcelReader(packed, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    sheets = [(s, part) for s, part in reader.parser.find_sheets() if "worksheet" in part.Type]
    if len({part.target for _sheet, part in sheets}) < len(sheets):
        raise damaged()
    return [
        _sheet(reader, part.target, budget).grid((sheet.name,), hidden=sheet.state != "visible")
        for sheet, part in sheets
    ]


def _sheet(reader: ExcelReader, part: str, budget: Budget) -> GridBuilder:
    builder, styled = GridBuilder(budget), Worksheet(reader.wb)
    with reader.archive.open(part) as source:
        parser = _SheetParser(source, reader.shared_strings, data_only=True)
        for number, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None:
                    text = _value(ReadOnlyCell(styled, **cell), reader)
                    builder.put(number, cell["column"] - 1, text)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = merged.bounds
        builder.merge(top, left - 1, down=bottom - top + 1, across=right - left + 1)
    return builder


def _value(cell: ReadOnlyCell, reader: ExcelReader) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int | float):
        return str(value).replace("_x000D_", "")
    look = cell.number_format or ""
    if is_date_format(look) and 1 <= value <= _LAST_DATE:
        return str(from_excel(value, reader.wb.epoch)).removesuffix(" 00:00:00")
    return number_text(float(value), percent=look.endswith("%") and not look.endswith("\\%"))
