"""Finding the tables in a file, and telling which of the rule set's each one is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import PurePath

from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook.documents.limits import MAX_BYTES, MAX_FILES, Budget, file_too_large
from tischrunde.rulebook.documents.reading import is_document, read_document
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import IndexedTable, fold, truncate
from tischrunde.rulebook.spreadsheets.grid import SEPARATORS, Grid, Line, decode_csv, read_lines
from tischrunde.rulebook.spreadsheets.groups import grouped_headers
from tischrunde.rulebook.spreadsheets.header import (
    Header,
    headers_in,
    table_named,
)
from tischrunde.rulebook.spreadsheets.splitting import split
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.layers import MAX_ROWS
from tischrunde.rulebook.tables.outline import Section, sections

_MAX_TITLE_ROWS = 20
_MAX_TITLE_LENGTH = 60


@dataclass(frozen=True, eq=False)
class Found:
    """A table in a user's file."""

    number: int
    title: str
    where: Localizable
    """The file, and unless it is a CSV file's only table, its number and title."""
    lines: list[Line]
    headers: Mapping[Section, Header]
    """How it would be read as each table that it fits at all."""
    likely: Sequence[Section]
    """Those that it fits best."""
    is_csv: bool
    hidden: bool

    @property
    def label(self) -> Localizable:
        return _label(self.number, self.title)

    @property
    def heading(self) -> Localizable:
        return Joined((_("Table {number}", number=self.number), self.title), " · ")

    @property
    def section(self) -> Section | None:
        return self.likely[0] if len(self.likely) == 1 else None

    def header(self, section: Section) -> Header:
        if section not in self.headers:
            raise _no_header(self.where)
        return self.headers[section]

    def rows(self, section: Section) -> list[Line]:
        return _below(self.header(section), self.lines)

    def summary(self, section: Section | None) -> Localizable:
        """What it is read as, or why it is not."""
        if section:
            rows = len(self.rows(section))
            said = _("Read as “{table}”. Rows: {count}.", table=section.label, count=rows)
        elif self.likely:
            said = _("It fits several tables: {tables}.", tables=self._fitting)
        else:
            said = _("It has no row of known column titles, such as “Name” and “Price”.")
        return Joined((said, _("The sheet is hidden.") if self.hidden else None), " ")

    @property
    def _fitting(self) -> Localizable:
        return Joined(section.label for section in self.likely)

    def doubt(self) -> Refusal:
        """Why it has no `section`."""
        if not self.likely:
            return _no_header(self.where)
        return Refusal(
            "which_table",
            "{source} fits several tables: {tables}. Say which one it is.",
            source=self.where,
            tables=self._fitting,
        )


def find_in_files(tables: BaseTables, files: Sequence[tuple[bytes, str]]) -> list[Found]:
    """The tables of files that come together, by content and name, numbered through."""
    if len(files) == 1:
        return find_tables(tables, *files[0])
    if len(files) > MAX_FILES:
        raise Refusal("too_many", "Choose at most {limit} files at once.", limit=MAX_FILES)
    if sum(len(data) for data, _source in files) > MAX_BYTES:
        raise file_too_large()
    found: list[Found] = []
    for data, source in files:
        own = find_tables(tables, data, source, first=len(found) + 1)
        found += (replace(f, title=f.title or truncate(PurePath(source).name)) for f in own)
    return found


def find_tables(tables: BaseTables, data: bytes, source: str, first: int = 1) -> list[Found]:
    """Every table of a document or a CSV file. A file without a known one is refused."""
    is_csv = not is_document(data, source)
    grids = [_csv_grid(data, source, tables)] if is_csv else read_document(data, source)
    parts, budget = [], Budget()
    with Location(source).prefix_refusals():
        for part in (part for grid in grids for part in split(grid, type(tables))):
            budget.count_table()
            parts.append(part)
    found = [
        _recognise(grid, number, tables, source, is_csv=is_csv, alone=len(parts) == 1)
        for number, grid in enumerate(parts, first)
    ]
    if not any(each.likely for each in found):
        raise _nothing_known(tables, source, len(found))
    return found


def _csv_grid(data: bytes, source: str, tables: BaseTables) -> Grid:
    """The file, cut by the separator that gives the best header."""
    text = decode_csv(data, source)

    def merit(separator: str) -> tuple[int, int]:
        top = list(islice(read_lines(text, separator, source), _MAX_TITLE_ROWS))
        return max(map(_merit, _headers(top, tables).values()), default=(0, 0))

    separator = max(SEPARATORS, key=merit)
    lines = list(islice(read_lines(text, separator, source), _MAX_TITLE_ROWS + MAX_ROWS + 1))
    header = max(_headers(lines, tables).values(), key=_merit, default=None)
    if header is None:
        raise _no_header(source)
    if len(_below(header, lines)) > MAX_ROWS:
        raise too_many_rows(source)
    return Grid(lines)


def _recognise(
    grid: Grid, number: int, tables: BaseTables, source: str, *, is_csv: bool, alone: bool
) -> Found:
    headers = _headers(grid.lines, tables)
    best = max(map(_merit, headers.values()), default=None)
    tied = [header for header in headers.values() if _merit(header) == best]
    above = [line for line in grid.lines if tied and line.number < tied[0].line.number + 1]
    own = [line.cells[line.filled[0]] for line in above if line is not tied[0].line]
    titles = [*own, *grid.captions, *([PurePath(source).stem] if alone else [])]
    scores = {header.section: _score(header, grid.lines, titles, tables) for header in tied}
    likely = [section for section, score in scores.items() if score == max(scores.values())]
    title = " ".join(next(iter((*own, *grid.captions)), "").split())
    title = title if len(title) <= _MAX_TITLE_LENGTH else title[:_MAX_TITLE_LENGTH] + "…"
    where = source if is_csv and alone else Joined((source, _label(number, title)))
    return Found(number, title, where, grid.lines, headers, likely, is_csv, grid.hidden)


def _label(number: int, title: str) -> Localizable:
    numbered = _("table {number}", number=number)
    return Joined((numbered, _("“{text}”", text=title) if title else None), " ")


def _headers(lines: list[Line], tables: BaseTables) -> dict[Section, Header]:
    """The best header for each table. Below a label such as “IQ 7”, none is looked for."""
    found: dict[Section, Header] = {}
    for index, line in enumerate(lines[:_MAX_TITLE_ROWS]):
        if grouped := list(grouped_headers(lines[index:], tables)):
            return {header.section: header for header in grouped} | found
        for header in headers_in(line, type(tables)):
            found[header.section] = max(found.get(header.section, header), header, key=_merit)
    return found


def _merit(header: Header) -> tuple[int, int]:
    return len(header.fields), -header.line.number


def _below(header: Header, lines: list[Line]) -> list[Line]:
    return [header.aligned(line) for line in lines if line.number > header.line.number]


def _score(
    header: Header, lines: list[Line], titles: list[str], tables: BaseTables
) -> tuple[bool, int]:
    """Whether a title or the file's name names the table, and how many rows the table knows."""
    name, position = header.section.name, header.name_position
    naming = (truncate(title) for title in (header.line.cell(position), *titles))
    named = any(table_named(type(tables), title) == name for title in naming)
    known = IndexedTable(tables.by_table().get(name, {})).by_fold
    return named, sum(fold(truncate(line.cell(position))) in known for line in lines)


def too_many_rows(source: Localizable) -> Refusal:
    return Refusal(
        "too_many",
        "{source} has more than {limit} rows. Split it into smaller files.",
        source=source,
        limit=MAX_ROWS,
    )


def _no_header(source: Localizable) -> Refusal:
    return Refusal(
        "no_header",
        "{source} has no row of column titles, such as “Name” and “Price”. "
        "Download the table to see its titles.",
        source=source,
    )


def _nothing_known(tables: BaseTables, source: str, count: int) -> Refusal:
    return Refusal(
        "no_known_table",
        "{source} has no known table. Tables found: {count}. We looked for a row of column "
        "titles, such as “Name” and “Price”, that fits one of these: {tables}. "
        "Download the workbook to see their titles.",
        source=source,
        count=count,
        tables=Joined(section.label for section in sections(type(tables)).values()),
    )
