"""Which columns and rows a table shows to a reader, on a screen or on paper."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from tischrunde.i18n import Localizable, Name
from tischrunde.rulebook.tables.base import TRAITS, BaseTables, Layer
from tischrunde.rulebook.tables.outline import (
    NOTHING,
    Column,
    Kind,
    Section,
    columns,
    format_value,
    in_sentence,
    reads_as_sentence,
    sections,
    sentence_of,
)
from tischrunde.rulebook.tables.own_articles import ARTICLES
from tischrunde.rulebook.tables.rows import Row, Ware

UNLISTED = ("aliases", "retired", "price_label")
LAST = ("traits", "weight_kg", "price", "unknown", "note")
SENTENCE = replace(columns(Row)["note"], name="sentence", label=Name("Regel", "Rule"), hint=None)
"""The one column for all the fields that a row's sentence tells."""


@dataclass(frozen=True)
class Cell:
    text: Localizable
    layer: Layer
    path: str
    blank: bool
    """Whether it holds only a default, which a narrow list may leave out."""
    traits: tuple[str, ...] = ()
    """The paths of the traits that it lists, for a reader who wants to know what they do."""


@dataclass(frozen=True)
class Listing:
    """A table ready for display. Each row has a cell for each column, its name first.

    A section of switches has a single row, which reads best turned on its side.
    """

    title: Name
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    retired: tuple[tuple[Cell, ...], ...]
    is_table: bool

    def with_rows(self, wanted: Callable[[tuple[Cell, ...]], bool]) -> "Listing | None":
        rows, retired = tuple(filter(wanted, self.rows)), tuple(filter(wanted, self.retired))
        return replace(self, rows=rows, retired=retired) if rows or retired else None

    def with_switches(self, wanted: Callable[[Column], bool]) -> "Listing | None":
        kept = [pair for pair in zip(self.columns, self.rows[0], strict=True) if wanted(pair[0])]
        if not kept:
            return None
        return replace(
            self, columns=tuple(c for c, _cell in kept), rows=(tuple(c for _column, c in kept),)
        )


def listings_at(tables: BaseTables, paths: Iterable[str]) -> list[Listing]:
    """Listings of only the rows and switches that these paths lead into."""
    places = {tuple(path.split(".")[:2]) for path in paths}

    def narrowed(name: str, whole: Listing) -> Listing | None:
        if whole.is_table:
            return whole.with_rows(lambda cells: tuple(cells[0].path.split(".")[:2]) in places)
        return whole.with_switches(lambda column: (name, column.name) in places)

    return [kept for name, whole in listings(tables).items() if (kept := narrowed(name, whole))]


def traits_listed(found: Iterable[Listing]) -> list[str]:
    """The paths of the traits that the rows of these listings have."""
    rows = (row for each in found for row in (*each.rows, *each.retired))
    return [path for row in rows for cell in row for path in cell.traits]


def listings(tables: BaseTables) -> dict[str, Listing]:
    """Each section's listing. Empty ones, like the creatures in a player's view, are left out.

    The group's own articles have none, since they stand in the book's chapters.
    """
    found = {name: listing(tables, name) for name in sections(type(tables)) if name != ARTICLES}
    return {name: each for name, each in found.items() if each.rows or each.retired}


def listing(tables: BaseTables, section_name: str) -> Listing:
    section = sections(type(tables))[section_name]
    content = getattr(tables, section_name)
    if not section.is_table:
        every = tuple(columns(section.model).values())
        cells = tuple(_cell(tables, section_name, content, column) for column in every)
        return Listing(section.label, every, (cells,), (), is_table=False)
    shown = tables.listed(section_name)
    listed = _informative_columns(section, shown)

    def lines(rows: Iterable[Row]) -> tuple[tuple[Cell, ...], ...]:
        return tuple(
            tuple(_cell(tables, f"{section_name}.{row.key}", row, column) for column in listed)
            for row in rows
        )

    offered = lines(row for row in shown if not row.retired)
    retired = lines(row for row in shown if row.retired)
    return Listing(section.label, listed, offered, retired, is_table=True)


def _informative_columns(section: Section, rows: list[Row]) -> tuple[Column, ...]:
    informative = (
        column
        for column in columns(section.model).values()
        if column.name not in UNLISTED
        and not in_sentence(section.model, column.name)
        and (
            _default_matters(column)
            or any(getattr(row, column.name) != column.default for row in rows)
        )
    )
    shown = (*informative, SENTENCE) if reads_as_sentence(section.model) else informative
    return tuple(sorted(shown, key=lambda c: LAST.index(c.name) if c.name in LAST else -1))


def _default_matters(column: Column) -> bool:
    """Whether even its default is worth reading, like the damage that all weapons share."""
    numeric = column.kind in (Kind.WHOLE, Kind.DICE) and not column.many
    return column.required or (numeric and column.default not in (None, 0, 1))


def _cell(tables: BaseTables, parent: str, holder: object, column: Column) -> Cell:
    if column is SENTENCE and isinstance(holder, Row):
        return Cell(sentence_of(holder, tables) or "", tables.layer(parent), parent, blank=False)
    path, value = f"{parent}.{column.name}", getattr(holder, column.name)
    layer = tables.layer(path)
    if column.name == "price" and isinstance(holder, Ware) and holder.price_label and value is None:
        return Cell(holder.price_label, layer, path, blank=False)
    if column.only_with and not getattr(holder, column.only_with):
        return Cell(NOTHING, layer, path, blank=True)
    trivial = not value or column.kind is Kind.NAME or (column.kind is Kind.WHOLE and value == 1)
    blank = isinstance(holder, Row) and trivial and value == column.default
    traits = tuple(f"{TRAITS}.{key}" for key in value) if column.name == TRAITS else ()
    return Cell(format_value(column, value, tables), layer, path, blank, traits)
