"""Finding a spreadsheet's header, its separator, and the table that it is about."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from tischrunde.i18n import Joined, Name, Refusal
from tischrunde.rulebook.files.fields import find_field, spellings_of
from tischrunde.rulebook.files.names import IndexedTable, fold, truncate, unknown_name
from tischrunde.rulebook.spreadsheets.grid import SEPARATORS, Line, read_lines
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.layers import MAX_ROWS
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.rulebook.tables.rows import Ware

NOTE = Name("Notiz", "Note")
"""The title of a row's own note. The rule text's “Anmerkung” holds rules too, in a few words."""
REMARKS = "remarks"
SWITCH_TITLES = {
    "name": Name("Schalter", "Switch"),
    "value": Name("Wert", "Value"),
    REMARKS: Name("Erklärung", "Explanation"),
}
MAX_COLUMNS = 200

_MAX_TITLE_ROWS = 20
_NAME_TITLES = ("klasse", "gegenstand", "artikel", "item")
_SWITCH_FIELDS = {fold(t): f for f, title in SWITCH_TITLES.items() for t in (title.de, title.en)}
_TABLE_FIELDS = {fold(NOTE.de): "note"} | dict.fromkeys(
    map(fold, ("Anmerkung", "Anmerkung, alternative Bez.", "Erklärung")), REMARKS
)


@dataclass(frozen=True)
class Header:
    section: Section
    separator: str
    line: Line
    fields: dict[int, str]
    """The field of each column whose title is known, by position."""
    above: list[Line]

    @property
    def name_position(self) -> int:
        return next(position for position, field in self.fields.items() if field == "name")

    def title(self, position: int) -> str:
        cell = self.line.cells[position] if position < len(self.line.cells) else ""
        return truncate(" ".join(cell.split()))


def find_section(tables: BaseTables, name: str) -> Section:
    model, known = type(tables), sections(type(tables))
    if section := known.get(find_field(model, name) or ""):
        return section
    raise unknown_name(
        name, (spelling for key in known for spelling in spellings_of(model, key)), known
    )


def read_grid(
    text: str, source: str, tables: BaseTables, section: Section | None
) -> tuple[Header, list[Line]]:
    """The header and the rows below it. Without `section`, titles and names decide the table."""
    candidates = [section] if section else list(sections(type(tables)).values())
    headers = list(_headers(text, source, type(tables), candidates))
    if not headers:
        raise Refusal(
            "no_header",
            "{source} has no row of column titles, such as “Name” and “Price”. "
            "Download the table to see its titles.",
            source=source,
        )
    most = max(len(header.fields) for header in headers)
    best = [header for header in headers if len(header.fields) == most]
    first = min(best, key=lambda header: header.line.number)
    below = (
        li for li in read_lines(text, first.separator, source) if li.number > first.line.number
    )
    lines = list(islice(below, MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise Refusal(
            "too_many",
            "{source} has more than {limit} rows. Split it into smaller files.",
            source=source,
            limit=MAX_ROWS,
        )
    tied = [h for h in best if (h.separator, h.line) == (first.separator, first.line)]
    scores = [_score(header, lines, source, tables) for header in tied]
    likely = [header for header, score in zip(tied, scores, strict=True) if score == max(scores)]
    if len(likely) > 1:
        raise Refusal(
            "which_table",
            "{source} fits several tables: {tables}. Say which one it is.",
            source=source,
            tables=Joined(header.section.label for header in likely),
        )
    return likely[0], lines


def _headers(
    text: str, source: str, tables: type[BaseTables], candidates: list[Section]
) -> Iterator[Header]:
    for separator in SEPARATORS:
        top = list(islice(read_lines(text, separator, source), _MAX_TITLE_ROWS))
        for count, line in enumerate(top):
            for section in candidates:
                if fields := _fields(tables, section, line.cells[:MAX_COLUMNS]):
                    yield Header(section, separator, line, fields, top[:count])


def _fields(tables: type[BaseTables], section: Section, titles: list[str]) -> dict[int, str]:
    """The fields by position, or none if this is no header. “Waffe” may head the names."""
    fields = {p: field for p, title in enumerate(titles) if (field := _field(section, title))}
    if fields and "name" not in fields.values():
        wares = [name for name, model in tables.row_types().items() if issubclass(model, Ware)]
        related = wares if section.name in wares else [section.name]
        naming = [
            position
            for position, title in enumerate(titles)
            if position not in fields
            and (fold(title) in _NAME_TITLES or _table(tables, title) in related)
        ]
        fields = {naming[0]: "name"} | fields if naming else {}
    return fields if section.is_table or "value" in fields.values() else {}


def _field(section: Section, title: str) -> str | None:
    if not section.is_table:
        return _SWITCH_FIELDS.get(fold(title))
    for spelling in (title, title.partition("(")[0], title.removesuffix("Ss")):
        field = _TABLE_FIELDS.get(fold(spelling)) or find_field(section.model, spelling)
        if field and field != "key":
            return field
    return None


def _score(header: Header, lines: list[Line], source: str, tables: BaseTables) -> tuple[bool, int]:
    """Whether a title or the file's name names the table, and how many rows the table knows."""
    name, position = header.section.name, header.name_position
    titles = [PurePath(source).stem, header.line.cells[position]]
    titles += [cell for line in header.above for cell in line.cells[:MAX_COLUMNS]]
    named = any(_table(type(tables), title) == name for title in titles)
    known = IndexedTable(tables.by_table().get(name, {})).by_fold
    names = (cell for line in lines for cell in line.cells[position : position + 1])
    return named, sum(fold(cell) in known for cell in names)


def _table(tables: type[BaseTables], title: str) -> str | None:
    """The table that the title names, in the singular too."""
    named = (find_field(tables, title + ending) for ending in ("", "e", "n", "en", "s"))
    return next(filter(None, named), None)
