"""A row of column titles, and the fields that it names."""

from dataclasses import dataclass
from functools import cache

from tischrunde.i18n import Name
from tischrunde.rulebook.files.fields import find_field, spellings_of
from tischrunde.rulebook.files.names import fold, truncate, unknown_name
from tischrunde.rulebook.spreadsheets.grid import MAX_COLUMNS, Line
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Section, columns, sections
from tischrunde.rulebook.tables.rows import Ware

NOTE = Name("Notiz", "Note")
"""The title of a row's own note. The rule text's “Anmerkung” holds rules too, in a few words."""
REMARKS = "remarks"
IN_PLAY = "in play"
"""The column of the table of field magic that tells in words how a spell is cast."""
SWITCH_TITLES = {
    "name": Name("Schalter", "Switch"),
    "value": Name("Wert", "Value"),
    REMARKS: Name("Erklärung", "Explanation"),
}

_MAX_TITLE_LENGTH = 200
_NAME_TITLES = ("klasse", "gegenstand", "artikel", "item")
_IN_PLAY_TITLES = ("imspiel", "inplay")
_SWITCH_FIELDS = {fold(t): f for f, title in SWITCH_TITLES.items() for t in (title.de, title.en)}
_TABLE_FIELDS = {fold(NOTE.de): "note"} | dict.fromkeys(
    map(fold, ("Anmerkung", "Anmerkung, alternative Bez.", "Erklärung")), REMARKS
)


@dataclass(frozen=True)
class Header:
    section: Section
    line: Line
    """For a table without titles, an empty line above its first."""
    fields: dict[int, str]
    """The field of each column whose title is known, by position."""

    @property
    def name_position(self) -> int:
        return next(position for position, field in self.fields.items() if field == "name")

    def title(self, position: int) -> str:
        return truncate(" ".join(self.line.cell(position).split()))

    def aligned(self, line: Line) -> Line:
        """The line with each cell below its title, where a title spans several columns."""
        if not self.line.covered:
            return line
        width = max(len(self.line.cells), len(line.cells))
        titles = [p for p in range(width) if p not in self.line.covered]
        own = [p for p in range(width) if p not in line.covered]
        cells = [""] * width
        if len(titles) == len(own):
            # A word processor writes borders that do not quite line up as merged cells.
            for title, position in zip(titles, own, strict=True):
                cells[title] = line.cell(position)
            return Line(line.number, cells)
        for title, end in zip(titles, [*titles[1:], width], strict=True):
            cells[title] = "\n".join(filter(None, line.cells[title:end]))
        return Line(line.number, cells, frozenset(p for p in line.covered if not cells[p]))


def find_section(tables: BaseTables, name: str) -> Section:
    model, known = type(tables), sections(type(tables))
    if section := known.get(find_field(model, name) or ""):
        return section
    raise unknown_name(
        name, (spelling for key in known for spelling in spellings_of(model, key)), known
    )


def headers_in(line: Line, tables: type[BaseTables]) -> list[Header]:
    """The line as the header of each table that it fits."""
    titles = [cell[:_MAX_TITLE_LENGTH] for cell in line.cells[:MAX_COLUMNS]]
    if not any(is_title(title, tables) for title in titles):
        return []
    listed = sections(tables).values()
    return [Header(s, line, fields) for s in listed if (fields := _fields(tables, s, titles))]


def is_title(cell: str, tables: type[BaseTables]) -> bool:
    """Whether the cell could head a column of any table."""
    if not cell or len(cell) > _MAX_TITLE_LENGTH:
        return False
    known = _all_titles(tables)
    return any(fold(each) in known for each in _spellings(cell)) or bool(table_named(tables, cell))


@cache
def _all_titles(tables: type[BaseTables]) -> frozenset[str]:
    rows = tables.row_types().values()
    titles = {fold(s) for row in rows for name in columns(row) for s in spellings_of(row, name)}
    return frozenset({*titles, *_NAME_TITLES, *_SWITCH_FIELDS, *_TABLE_FIELDS, *_IN_PLAY_TITLES})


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
            and (fold(title) in _NAME_TITLES or table_named(tables, title) in related)
        ]
        fields = {naming[0]: "name"} | fields if naming else {}
    return fields if section.is_table or "value" in fields.values() else {}


def _field(section: Section, title: str) -> str | None:
    if not title:
        return None
    if not section.is_table:
        return _SWITCH_FIELDS.get(fold(title))
    if fold(title) in _IN_PLAY_TITLES and "release" in columns(section.model):
        return IN_PLAY
    for spelling in _spellings(title):
        field = _TABLE_FIELDS.get(fold(spelling)) or find_field(section.model, spelling)
        if field and field != "key":
            return field
    return None


def _spellings(title: str) -> tuple[str, ...]:
    return title, title.partition("(")[0], title.removesuffix("Ss")


def table_named(tables: type[BaseTables], title: str) -> str | None:
    """The table that the title names, in the singular too."""
    if not title:
        return None
    named = (find_field(tables, title + ending) for ending in ("", "e", "n", "en", "s"))
    return next(filter(None, named), None)
