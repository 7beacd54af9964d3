"""The group's tables and switches, with house rules marked, and then its own articles."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.printing.blocks import Document, Line, Marked, Part, Table, Terms, Width
from tischrunde.printing.book import LEGEND, own_parts
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.rulebook.tables.listing import SENTENCE, Cell, Listing, listings
from tischrunde.rulebook.tables.outline import Column, Kind

TITLE = _("The group's tables")
MAX_COLUMNS = 8
"""The most columns beside the name. The emptiest of any more go into the small print."""

_SHORT = (Kind.SWITCH, Kind.WHOLE, Kind.NUMBER, Kind.DICE, Kind.CHOICE)


def group_tables(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    found = listings(tables).values()
    blocks = [_rows(each) for each in found if each.is_table]
    blocks += [table for each in found if not each.is_table for table in _switches(each)]
    parts = [Part(TITLE, ruleset.name, blocks, LEGEND), *own_parts(ruleset, tables)]
    return Document(Joined((ruleset.name, TITLE), ": "), parts)


def _rows(listing: Listing) -> Table | Terms:
    return _sentences(listing) if SENTENCE in listing.columns else _table(listing)


def _sentences(listing: Listing) -> Terms:
    """Rows that read as sentences need no columns."""

    def term(row: Sequence[Cell], retired: bool) -> tuple[Localizable, Localizable]:
        (_column, name), *others = zip(listing.columns, row, strict=True)
        told = (
            cell.text if column is SENTENCE else Joined((column.label, cell.text), ": ")
            for column, cell in others
            if not cell.blank
        )
        marked = Joined((name.text, "*" if name.layer is Layer.HOUSE else None), "")
        return marked, Joined((*told, _("No longer offered") if retired else None), " · ")

    offered = [term(row, False) for row in listing.rows]
    return Terms(listing.title, [*offered, *(term(row, True) for row in listing.retired)])


def _table(listing: Listing) -> Table:
    rows, columns = (*listing.rows, *listing.retired), listing.columns
    kept = _printed_columns(columns, rows)

    def line(row: Sequence[Cell], retired: bool) -> Line:
        details = [
            _marked(cell, Joined((columns[n].label, cell.text), ": "))
            for n, cell in enumerate(row)
            if n and n not in kept and (not cell.blank or _changed(cell, row))
        ]
        cells = [_marked(row[n], row[n].text) for n in (0, *kept)]
        return Line(cells, [Marked(_("No longer offered")), *details] if retired else details)

    heads = [(columns[n].label, _width(columns[n])) for n in kept]
    lines = [line(row, n >= len(listing.rows)) for n, row in enumerate(rows)]
    return Table(listing.title, [(listing.title, "wide"), *heads], lines)


def _printed_columns(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> list[int]:
    """The columns to print: well-filled short ones and, if those are few, one text."""
    filled = {n: sum(not row[n].blank for row in rows) for n in range(1, len(columns))}
    common = [n for n in sorted(filled, key=lambda n: -filled[n]) if 3 * filled[n] >= len(rows)]
    short = [n for n in common if _width(columns[n]) == "snug"][:MAX_COLUMNS]
    texts = [n for n in common if _width(columns[n]) != "snug"][: int(len(short) <= 5)]
    return sorted((*short, *texts))


def _width(column: Column) -> Width:
    return "snug" if column.kind in _SHORT and not column.many else "wide"


def _switches(listing: Listing) -> Iterator[Table]:
    pairs = zip(listing.columns, listing.rows[0], strict=True)
    for topic, group in groupby(pairs, lambda pair: pair[0].topic or listing.title):
        lines = [Line([column.label, _marked(cell, cell.text)]) for column, cell in group]
        yield Table(topic, [(topic, "wide"), ("", "wide")], lines)


def _changed(cell: Cell, row: Sequence[Cell]) -> bool:
    """Whether a house rule changed this cell, in a row that is not itself one."""
    return cell.layer is Layer.HOUSE and row[0].layer is not Layer.HOUSE


def _marked(cell: Cell, text: Localizable) -> Localizable | Marked:
    return Marked(text) if cell.layer is Layer.HOUSE else text
