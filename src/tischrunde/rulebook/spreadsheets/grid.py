"""CSV that a spreadsheet opens as it is, and CSV as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tischrunde.i18n import ENGLISH, Language, Localizable, Refusal
from tischrunde.rulebook.files.numbers import number_for_file
from tischrunde.rulebook.files.toml_files import check_size, write_bytes

Cell: TypeAlias = Localizable | Fraction | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

SEPARATORS = ";\t,"
MAX_COLUMNS = 200
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_FORMULA_OR_NUMBER = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r\n]|\s*\d[\d\s.,:/%eE+-]*$)")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]"
    # LibreOffice marks a tracked new row with a joiner, which otherwise only holds emoji together.
    "|\u200d(?![\u2600-\U0010ffff])"
)


class Line(NamedTuple):
    number: int
    """As the spreadsheet counts its rows."""
    cells: list[str]
    covered: frozenset[int] = frozenset()
    """The positions that belong to a merged cell further left."""

    @property
    def filled(self) -> list[int]:
        return [position for position, cell in enumerate(self.cells) if cell]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Grid(NamedTuple):
    """A CSV file, a sheet, or a table in a text."""

    lines: list[Line]
    """The rows that are not empty."""
    captions: tuple[str, ...] = ()
    """A sheet's name or the text above a table, the likeliest title first."""
    hidden: bool = False


def write_csv(rows: Rows, language: Language = ENGLISH) -> bytes:
    """The file's content, headings first. German has semicolons and decimal commas.

    Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language.code == "de" else ",")
    writer.writerows([_format_cell(cell, language) for cell in row] for row in rows)
    # Without the byte-order mark, Excel garbles umlauts.
    return text.getvalue().encode("utf-8-sig")


def save_csv(path: Path, rows: Rows, language: Language = ENGLISH) -> None:
    write_bytes(path, write_csv(rows, language))


def _format_cell(cell: Cell, language: Language) -> str:
    if cell is None:
        return ""
    if isinstance(cell, int):
        return str(int(cell))
    if isinstance(cell, Decimal):
        digits = str(number_for_file(cell)).replace(",", ".")
    elif isinstance(cell, float | Fraction):
        digits = f"{float(cell):.6f}".rstrip("0").rstrip(".")
    else:
        text = language(cell)
        return f"'{text}" if _FORMULA_OR_NUMBER.match(text) else text
    return digits.replace(".", ",") if language.code == "de" else digits


def decode_csv(data: bytes, source: str) -> str:
    """A CSV file's text. German Excel saves “CSV” as Windows-1252, and “CSV UTF-8” with a BOM."""
    # Imported late: commands that only write CSV should not wait for it.
    from charset_normalizer import from_bytes

    check_size(data, source)
    # Its statistics misjudge short tables. With a sample of one byte and no limit on oddness,
    # only validity counts, and UTF-8 wins where two encodings are valid.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or re.search("[\x00-\x08\x80-\x9f\ufffd]", text := str(match)):
        raise Refusal(
            "not_csv",
            "{source} is not readable as CSV text. In the spreadsheet, save it as “CSV UTF-8”.",
            source=source,
        )
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def visible(text: str) -> str:
    """The text without what nobody sees in a cell, and with one kind of line break."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\r\n", "\n")


def read_lines(text: str, separator: str, source: str) -> Iterator[Line]:
    """The rows that are not empty."""
    number = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield Line(number, [clean_cell(cell) for cell in cells])
    except csv.Error:
        raise Refusal(
            "bad_csv",
            "{source}, row {row}: A cell is too long. Shorten it, or close its quotation mark.",
            source=source,
            row=str(number + 1),
        ) from None


def clean_cell(text: str) -> str:
    """The cell as it is read, without the apostrophe that guarded it."""
    cell = visible(text).strip()
    guarded = cell.startswith("'") and _FORMULA_OR_NUMBER.match(cell, 1)
    return cell[1:] if guarded else cell
