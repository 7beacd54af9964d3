"""Results as CSV that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

from tischrunde.wording import ENGLISH, Language, Refusal, Wordable

Cell: TypeAlias = Wordable | Fraction | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|\s*\d[\d\s.,:/%eE+-]*$")


def write_csv(rows: Rows, language: Language = ENGLISH) -> bytes:
    """The file's content, headings first. German has semicolons and decimal commas.

    Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language.code == "de" else ",")
    writer.writerows([_written(cell, language) for cell in row] for row in rows)
    # Without the byte-order mark, Excel garbles umlauts.
    return text.getvalue().encode("utf-8-sig")


def save_csv(path: Path, rows: Rows, language: Language = ENGLISH) -> None:
    try:
        path.write_bytes(write_csv(rows, language))
    except OSError:
        raise Refusal(
            "unwritable-file",
            "{path} cannot be written. Check its folder, and close it in other programs.",
            path=str(path),
        ) from None


def _written(cell: Cell, language: Language) -> str:
    if cell is None:
        return ""
    if isinstance(cell, int):
        return str(int(cell))
    if isinstance(cell, float | Fraction | Decimal):
        digits = f"{float(cell):.6f}".rstrip("0").rstrip(".")
        return digits.replace(".", ",") if language.code == "de" else digits
    text = language(cell)
    return f"'{text}" if _FORMULA_OR_NUMBER.match(text) else text
