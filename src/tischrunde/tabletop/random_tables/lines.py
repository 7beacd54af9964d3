"""Telling a random table's heading from its rows, as people type and paste them."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass, replace

from tischrunde.dice.mentions import dice_in
from tischrunde.i18n import Refusal

_DASH = "[-\u2010-\u2015\u2212]"
_NUMBER = "[0-9]{1,4}"
_TO = rf"[ ]*(?:{_DASH}{{1,2}}|\.\.\.?|…|bis|to)[ ]*"
_SPAN = rf"(?P<low>{_NUMBER})(?:\.?{_TO}(?P<high>{_NUMBER})|(?P<more>(?:[,/][ ]?{_NUMBER})+|\+))?"
_START = rf"(?P<indent>[ ]*)(?:[-*•][ ]+)?[(\[]?{_SPAN}"
_MARK = rf"\.\)|\.(?![0-9]{{3}}\b)|[:)\];=→]|,(?![0-9])|{_DASH}>?"
_ROW = re.compile(rf"{_START}(?:(?P<mark>[ ]*(?:{_MARK}))|(?=[ ]|$))[ ]*")
_DASHED_ROW = re.compile(rf"{_START}(?P<mark>[ ]+{_DASH})[ ]+")
_SPAN_CELL = re.compile(rf"'?[(\[]?{_SPAN}[.:)\]]?")
_DATE_CELL = re.compile(
    r"[0-9]{1,2}[-. ]+(jan|feb|m[äa]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\.?"
    r"|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[ ]*(?:[-*•–·][ ]+|•)")
_RULER = re.compile(r"(?=.*[-=_─])[-=_─\s|:+]{3,}")
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\u200b\ufeff\u00ad]|\*\*|(?i:^sep=.$)|^```\w*$", re.MULTILINE
)


@dataclass(frozen=True)
class TypedRow:
    """A row and the line in which it began. One of a plain list has no numbers."""

    line: int
    text: str
    low: str = ""
    high: str = ""
    """Digits as typed, since "00" is not "0". "+" is the dice's highest total."""


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    row: TypedRow | None = None
    marked: bool = False
    """Whether more than a space shows that its number is a row's: a range, a sign or a column."""
    indent: int = 0
    text_indent: int = 0


def split_table(text: str) -> tuple[list[str], list[TypedRow]]:
    """The lines above the table, and its rows."""
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    text = re.sub(r"[^\S\n\t]", " ", _UNSEEN.sub("", text))
    lines = _in_columns(text) or _in_prose(text)
    if _is_numbered(lines):
        return _numbered(lines)
    return _listed(lines, text.split("\n"))


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))


def _row(number: int, span: re.Match[str], text: str) -> TypedRow | None:
    low, high, more = span["low"], span["high"], span["more"]
    if more and more != "+":
        listed = [low, *re.findall(_NUMBER, more)]
        if list(map(int, listed)) != list(range(int(low), int(low) + len(listed))):
            return None
        more = listed[-1]
    return TypedRow(number, _tidy(text), low, high or more or low)


def _in_prose(text: str) -> list[_Line]:
    typed = [
        (number, line.expandtabs(4).rstrip(" ;"))
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t;,|"') and not _RULER.fullmatch(line)
    ]
    # Beside "2 - a wolf", the line "1 - 3 goblins" is no range.
    dashed = any(
        (found := _DASHED_ROW.match(line)) and not line[found.end()].isdigit()
        for _number, line in typed
    )
    lines = []
    for number, line in typed:
        found = (dashed and _DASHED_ROW.match(line)) or _ROW.match(line)
        if found and (row := _row(number, found, line[found.end() :])):
            marked = bool(found["mark"]) or row.low != row.high
            lines.append(_Line(number, _tidy(line), row, marked, len(found["indent"]), found.end()))
        else:
            lines.append(_Line(number, _tidy(line).strip("| ")))
    return lines


def _in_columns(text: str) -> list[_Line]:
    """The lines of a spreadsheet or a Markdown table, or none if the text is neither."""
    readings = [(separator, _numbers_first(_cells(text, separator))) for separator in "|\t;,"]
    separator, grid = max(readings, key=lambda reading: _count_spans(reading[1]))
    in_prose = sum(line.row is not None for line in _in_prose(text))
    if _count_spans(grid) * 2 <= in_prose or _count_spans(grid) < 2:
        return []
    rows = [cells for _number, cells in grid if _SPAN_CELL.fullmatch(cells[0])]
    from_to = _is_from_to(rows)
    lines: list[_Line] = []
    for number, cells in grid:
        if _DATE_CELL.fullmatch(cells[0]) and lines and len(cells) > 1:
            raise Refusal(
                "table-date",
                "Line {line}: the spreadsheet has made the date “{cell}” of a range. "
                "Type the range again, such as 1–3.",
                line=str(number),
                cell=cells[0],
            )
        if from_to and len(cells) > 2 and _is_number(cells[1]):
            cells = [f"{cells[0]}-{cells[1]}", *cells[2:]]
        words = (", " if separator == "," else "; ").join
        if (span := _SPAN_CELL.fullmatch(cells[0])) and (
            row := _row(number, span, words(cells[1:]))
        ):
            lines.append(_Line(number, words(cells), row, marked=True))
        else:
            lines += (replace(line, number=number) for line in _in_prose(words(cells)))
    return lines


def _cells(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The filled cells of each line that has any, with its number."""

    def read(quoting: int) -> list[tuple[int, list[str]]]:
        options = {"delimiter": separator, "skipinitialspace": True, "strict": True}
        reader = csv.reader(io.StringIO(text), quoting=quoting, **options)  # type: ignore[arg-type]
        return [(reader.line_num, list(filter(None, map(_tidy, cells)))) for cells in reader]

    try:
        grid = read(csv.QUOTE_NONE if separator == "|" else csv.QUOTE_MINIMAL)
    except csv.Error:  # The quotation marks are somebody's speech, and no spreadsheet's.
        grid = read(csv.QUOTE_NONE)
    return [
        (n, cells) for n, cells in grid if cells and not _RULER.fullmatch("|".join(cells) + "|")
    ]


def _numbers_first(grid: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Turn a table round whose numbers stand in its last column."""
    turned = [(number, [cells[-1], *cells[:-1]]) for number, cells in grid]
    begin_with_numbers = sum(bool(_ROW.match(cells[0])) for _number, cells in grid)
    return turned if _count_spans(turned) > max(begin_with_numbers, len(grid) / 2) else grid


def _count_spans(grid: list[tuple[int, list[str]]]) -> int:
    return sum(len(cells) > 1 and bool(_SPAN_CELL.fullmatch(cells[0])) for _n, cells in grid)


def _is_from_to(rows: list[list[str]]) -> bool:
    """Whether the second column ends each range, and does not say how many there are."""
    pairs = [(int(c[0]), int(c[1])) for c in rows if len(c) > 2 and all(map(_is_number, c[:2]))]
    starts = {int(cells[0]) for cells in rows if _is_number(cells[0])}
    if len(starts) < len(rows) or not pairs or any(0 < high < low for low, high in pairs):
        return False
    return not any(low < start <= high for low, high in pairs for start in starts) or (
        max(starts) - min(starts) >= len(starts)
    )


def _is_numbered(lines: list[_Line]) -> bool:
    """Whether numbers are those of rows. In a plain list, "3 goblins" begins with one too."""
    numbers = [int(line.row.low) for line in lines if line.row]
    counting = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    marked = sum(line.marked for line in lines)
    return counting or marked > 1 or len(numbers) * 2 > len(lines)


def _numbered(lines: list[_Line]) -> tuple[list[str], list[TypedRow]]:
    signed = sum(line.marked and line.row.low == line.row.high for line in lines if line.row)
    bare = sum(not line.marked for line in lines if line.row)
    heading: list[str] = []
    rows: list[TypedRow] = []
    begun: _Line | None = None

    def is_wrapped(line: _Line, row: TypedRow) -> bool:
        """Whether a line that begins with a number only goes on with the text above it."""
        if line.marked or begun is None:
            return False
        follows = rows[-1].high.isdigit() and int(row.low) == int(rows[-1].high) + 1
        indented = line.indent >= begun.text_indent > 0 or line.indent > begun.indent + 1
        return not follows and (indented or signed > bare or not rows[-1].text)

    for line in lines:
        is_header = begun is None and any(found.start == 0 for found in dice_in(line.text))
        if (
            line.row
            and not is_wrapped(line, line.row)
            and not (is_header and _names_dice(line, lines))
        ):
            rows.append(line.row)
            begun = line
        elif not rows:
            heading.append(line.text)
        elif line.text not in heading:  # A table over two pages repeats its header.
            rows[-1] = replace(rows[-1], text=_continued(rows[-1].text, line.text))
    return heading, rows


def _names_dice(line: _Line, lines: list[_Line]) -> bool:
    """Whether a first line such as "2 W6 Begegnung" is the header, and not row 2."""
    own = line.row and int(line.row.low)
    return any(other is not line and other.row and int(other.row.low) == own for other in lines)


def _continued(text: str, more: str) -> str:
    if re.fullmatch(r"[^\W\d]-", text[-2:]) and not re.match(r"(und|oder|and|or)\b", more):
        return (text[:-1] if more[0].islower() else text) + more
    return f"{text} {more}".strip()


def _listed(lines: list[_Line], typed: list[str]) -> tuple[list[str], list[TypedRow]]:
    heading = []
    while len(lines) > 1 and _heads_a_list(lines, typed):
        heading.append(lines[0].text)
        lines = lines[1:]
    bulleted = bool(lines and _BULLET.match(lines[0].text))
    rows: list[TypedRow] = []
    for line in lines:
        indent = len(typed[line.number - 1]) - len(typed[line.number - 1].lstrip())
        first = typed[lines[0].number - 1]
        deeper = indent > len(first) - len(first.lstrip()) + 1
        if rows and (bulleted or deeper) and not _BULLET.match(line.text):
            rows[-1] = replace(rows[-1], text=_continued(rows[-1].text, line.text))
        else:
            rows.append(TypedRow(line.number, _BULLET.sub("", line.text)))
    return heading, rows


def _heads_a_list(lines: list[_Line], typed: list[str]) -> bool:
    first, rest = lines[0], lines[1:]
    if _BULLET.match(first.text):
        return False
    if first.text.startswith("#") or first.text.endswith(":") or _BULLET.match(rest[0].text):
        return True
    set_apart = rest[0].number > first.number + 1
    if set_apart and len(rest) > 1 and rest[-1].number - rest[0].number == len(rest) - 1:
        return True
    if _RULER.fullmatch(typed[first.number]):
        return True
    # "W6 Gerücht" stands above six lines. "1W6 Goblins" is more likely one of them.
    return any(
        len(found.dice.outcomes) == len(rest)
        and (
            not first.text[found.start].isdigit() or found.start > 0 or found.end == len(first.text)
        )
        for found in dice_in(first.text)
    )
