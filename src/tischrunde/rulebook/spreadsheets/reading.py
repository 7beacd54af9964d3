"""A spreadsheet's rows as house rules. The reader of house-rules files then checks them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic

from tischrunde.i18n import ENGLISH, GERMAN, Joined, Localizable, Name, Refusal, _
from tischrunde.rulebook.files.fields import find_field, given_twice, spellings_of
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import IndexedTable, fold, nearest, truncate, unknown_name
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.spreadsheets import cells
from tischrunde.rulebook.spreadsheets.grid import Line, decode_csv
from tischrunde.rulebook.spreadsheets.header import NOTE, REMARKS, Header, read_grid
from tischrunde.rulebook.spreadsheets.remarks import read_remarks, table_for_remarks
from tischrunde.rulebook.tables.base import BaseTables, Layer, T
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.rulebook.tables.outline import Column, Kind, Section, columns
from tischrunde.rulebook.tables.rows import Model, Row, Ware

_FILLERS = ("etc", "usw", "tobecontinued")
_MAX_LISTED = 10


@dataclass(frozen=True)
class ImportResult(Generic[T]):
    tables: T
    section: Section
    notices: list[Localizable]
    """Notes on the parts of the file that were not read."""


def import_csv(
    tables: T, data: bytes, source: str, section: Section | None = None
) -> ImportResult[T]:
    """New tables with the spreadsheet's changes, or a refusal of the whole file."""
    header, lines = read_grid(decode_csv(data, source), source, tables, section)
    sheet = _SheetReader(tables, header, source)
    sheet.check_columns(lines)
    for line in lines:
        sheet.read(line)
    location = Location(source, locate=sheet.locate, missing_fields=sheet.missing_fields)
    changed = with_sections(tables, sheet.document, location)
    return ImportResult(changed, header.section, sheet.notices())


class _SheetReader:
    def __init__(self, tables: BaseTables, header: Header, source: str) -> None:
        self.tables, self.header, self.source = tables, header, source
        self.document: Document = {}
        self._positions = {field: position for position, field in header.fields.items()}
        self._origins: dict[tuple[str, ...], tuple[Line, int | None]] = {}
        self._seen: dict[str, Line] = {}
        self._unread_titles: list[str] = []
        self._captions: list[str] = []
        self._kept_notes = False
        self._kept_retired: list[Row] = []
        self._known = {name: IndexedTable(rows) for name, rows in tables.by_table().items()}
        # A price list holds wares of every table.
        own, types = header.section.name, tables.row_types()
        wares = [name for name, model in types.items() if issubclass(model, Ware)]
        self._searched_tables = [own, *wares] if own in wares else [own]
        self._built_in_rows = [
            row
            for key, row in self._known.get(own, {}).items()
            if not self._is_house_rule(f"{own}.{key}")
        ]
        shot = {getattr(row, "ammunition", None) for row in tables.wares.values()}
        self._ammunition = {
            fold(name): key for key in shot if key for name in tables.wares[key].spellings
        }

    def locate(self, keys: tuple[str, ...]) -> Localizable:
        origin = self._origins.get(keys[:3]) or self._origins.get(keys[:2])
        if not origin:
            return self.source
        entry = next((key for key in keys[3:] if key.isdecimal()), None)
        return Joined((self._describe_cell(*origin), entry), " › ")

    def missing_fields(self, labels: Sequence[Name]) -> Refusal:
        listed = columns(self.header.section.model)
        present = [column.label for name, column in listed.items() if name in self._positions]
        if absent := [_("“{text}”", text=label) for label in labels if label not in present]:
            return Refusal(
                "missing_key",
                "A new row needs more columns. Add and fill in: {titles}.",
                titles=Joined(absent),
            )
        return Refusal("missing_key", "Fill in “{label}”.", label=labels[0])

    def notices(self) -> list[Localizable]:
        found: list[Localizable] = []
        if titles := self._unread_titles[:_MAX_LISTED]:
            found.append(_("Columns that are not read: {titles}.", titles=Joined(titles)))
        if rows := self._captions[:_MAX_LISTED]:
            found.append(_("Rows without values are left out: {rows}.", rows=Joined(rows)))
        if self._kept_notes:
            found.append(_("Built-in notes stay. A column “{title}” changes them.", title=NOTE))
        if retired := self._kept_retired[:_MAX_LISTED]:
            found.append(_("Built-in rows that stay retired: {rows}.", rows=Joined(retired)))
        return found

    def check_columns(self, lines: list[Line]) -> None:
        header, model = self.header, self.header.section.model
        titles = header.line.cells
        for position, field in header.fields.items():
            if (other := self._positions[field]) != position:
                twice = given_twice(titles[position], titles[other])
                raise self._cell_location(header.line, other).refusal(twice)
        filled = {p: line for line in reversed(lines) for p, cell in enumerate(line.cells) if cell}
        spellings = [spelling for name in columns(model) for spelling in spellings_of(model, name)]
        for position in sorted(filled.keys() - header.fields.keys()):
            if not (title := header.title(position)):
                problem = Refusal(
                    "no_title",
                    "This column has no title. Add one, or put a cell that holds the "
                    "separator in quotation marks.",
                )
                raise self._cell_location(filled[position], position).refusal(problem)
            if nearest(title, spellings, 0.8):
                raise self._cell_location(header.line, position).refusal(
                    unknown_name(title, spellings, ())
                )
            self._unread_titles.append(title)

    def read(self, line: Line) -> None:
        given = {f: line.cells[p] for f, p in self._positions.items() if p < len(line.cells)}
        name = " ".join(given.pop("name", "").split())
        empty = not any(given.values())
        if line.cells == self.header.line.cells or (empty and fold(name) in ("", *_FILLERS)):
            return
        if not name:
            problem = Refusal("empty", "This must not be empty. Fill it in.")
            raise self._cell_location(line, self._positions["name"]).refusal(problem)
        if self.header.section.is_table:
            self._read_row(line, name, given)
        else:
            self._read_switch(line, name, given.get("value", ""))

    def _read_switch(self, line: Line, name: str, cell: str) -> None:
        section = self.header.section
        if not (field := find_field(section.model, name)):
            listed = columns(section.model)
            spellings = (each for key in listed for each in spellings_of(section.model, key))
            raise self._cell_location(line, self._positions["name"]).refusal(
                unknown_name(name, spellings, listed)
            )
        self._check_unique(field, line)
        position, switches = self._positions["value"], getattr(self.tables, section.name)
        self._origins[section.name, field] = line, position
        fields = self._field(columns(section.model)[field], cell, switches, line, position)
        self.document.setdefault(section.name, {}).update(fields)

    def _read_row(self, line: Line, name: str, given: dict[str, str]) -> None:
        table, row, fields = self._find_row(name, given)
        model = self.tables.row_types()[table]
        listed = columns(model)
        needs_values = issubclass(model, Ware) or sum(c.required for c in listed.values()) > 1
        if row is None and needs_values and len(self._positions) > 1 and not any(given.values()):
            self._captions.append(str(line.number))
            return
        self._check_unique(f"{table}.{row.key if row else fold(name)}", line)
        heading = row.key if row else name
        keys = (table, truncate(heading))
        self._origins[keys] = line, None
        for field, cell in sorted(given.items(), key=lambda item: item[0] != REMARKS):
            position = self._positions[field]
            if field == REMARKS:
                found = self._remarks(cell, table, row)
            elif field in listed:
                found = self._field(listed[field], cell, row, line, position)
            elif cell:
                problem = Refusal(
                    "other_table",
                    "“{name}” belongs to another table, which lacks this column. "
                    "Empty the cell, or choose another name.",
                    name=truncate(name),
                )
                raise self._cell_location(line, position).refusal(problem)
            else:
                continue
            fields |= found
            self._origins |= {(*keys, key): (line, position) for key in found}
        if row and row.retired and given.get("retired"):
            fields.setdefault("retired", True)
        elif row and row.retired and row.key in self.tables.built_in().by_table()[table]:
            self._kept_retired.append(row)
        self.document.setdefault(table, {})[heading] = fields

    def _find_row(self, name: str, given: dict[str, str]) -> tuple[str, Row | None, Document]:
        """The table of a named row, the row unless it is new, and its new name if it gets one."""
        own, wanted = self.header.section.name, fold(name)
        for table in self._searched_tables:
            if row := self._known[table].by_fold.get(wanted):
                return table, row, {}
        for alias in given.get("aliases", "").split(";"):
            row = self._known[own].by_fold.get(fold(alias))
            if row and fold(alias) in (fold(row.name.de), fold(row.name.en)):
                return own, row, {"name": name}
        # A printed table may repeat a name, and tell the rows apart in its remarks.
        remarks = fold(given.get(REMARKS, ""))
        meant = {
            row.key: row
            for row in (self._built_in_rows if remarks else ())
            for spelling in row.spellings
            if spelling.casefold().startswith(f"{name.casefold()} ")
            and fold(spelling).removeprefix(wanted) in remarks
        }
        if len(meant) == 1:
            return own, meant.popitem()[1], {}
        return table_for_remarks(remarks, own), None, {}

    def _remarks(self, cell: str, table: str, row: Row | None) -> Document:
        names = set(map(fold, row.spellings if row else ()))
        fields, rest = read_remarks(cell, self.tables.row_types()[table], names, self._ammunition)
        if "aliases" in fields:
            fields["aliases"] = [alias for alias in fields["aliases"] if fold(alias) not in names]
        if not rest or (row and row.note and fold(rest) in map(fold, (row.note.de, row.note.en))):
            return fields
        if row and row.note and not self._is_house_rule(f"{table}.{row.key}.note"):
            self._kept_notes = True
            return fields
        return fields | {"note": rest}

    def _field(
        self, column: Column, cell: str, old: Model | None, line: Line, position: int
    ) -> Document:
        """The fields that a cell changes. An unchanged cell gives none, so both languages stay."""
        before: Any = getattr(old, column.name, None)
        if not cell:
            clears = before not in (None, ()) and (column.optional or column.many)
            return {column.name: ""} if clears else {}
        if old and any(
            cell == cells.format_cell(column, before, self.tables, language)
            for language in (GERMAN, ENGLISH)
        ):
            return {}
        if column.name == "price" and isinstance(old, Ware) and _is_price_label(cell, old):
            return {}
        fields: Document = {}
        if column.name == "damage" and "/" in cell:
            cell, _slash, both_hands = (piece.strip() for piece in cell.partition("/"))
            fields = {"two_handed_damage": both_hands} if both_hands else {}
        if column.kind is Kind.NUMBER and self._has_decimal_point(cell, position):
            return {column.name: Decimal(cell)}
        names = self._known.get(
            column.refers_to or self.header.section.name, IndexedTable()
        ).by_fold
        with self._cell_location(line, position).prefix_refusals():
            return fields | {column.name: cells.read_cell(column, cell, lambda n: fold(n) in names)}

    def _has_decimal_point(self, cell: str, position: int) -> bool:
        """Whether the cell is like 2.500 as a weight or under an English title: two readings."""
        english = fold(self.header.line.cells[position]) in ("price", "cost", "value")
        doubtful = english or self.header.fields[position] == "weight_kg"
        return doubtful and bool(re.fullmatch(r"\d{1,3}\.\d{3}", cell))

    def _is_house_rule(self, path: str) -> bool:
        return self.tables.layer(path) is Layer.HOUSE

    def _check_unique(self, key: str, line: Line) -> None:
        if (first := self._seen.setdefault(key, line)) is not line:
            problem = Refusal(
                "given_twice",
                "Row {row} has this already. Keep one of them.",
                row=str(first.number),
            )
            raise self._cell_location(line, self._positions["name"]).refusal(problem)

    def _cell_location(self, line: Line, position: int) -> Location:
        return Location(self.source, ("cell",), lambda _keys: self._describe_cell(line, position))

    def _describe_cell(self, line: Line, position: int | None) -> Localizable:
        row = _("{source}, row {row}", source=self.source, row=str(line.number))
        if position is None:
            return row
        title = self.header.title(position)
        column = f"{_column_letters(position)} ({title})" if title else _column_letters(position)
        return _("{row}, column {column}", row=row, column=column)


def _is_price_label(cell: str, ware: Ware) -> bool:
    """Whether the cell is the ware's label, such as “billig”. Windows-1252 turns “∞” into “?”."""
    labels = (ware.price_label.de, ware.price_label.en) if ware.price_label else ()
    return fold(cell) in map(fold, labels)


def _column_letters(position: int) -> str:
    higher, last = divmod(position, 26)
    return (_column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
