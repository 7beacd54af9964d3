"""One table's rows as house rules. The reader of house-rules files then checks them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from tischrunde.i18n import ENGLISH, GERMAN, Joined, Localizable, Refusal, _
from tischrunde.rulebook.files.fields import find_field, given_twice, spellings_of
from tischrunde.rulebook.files.names import (
    IndexedTable,
    fold,
    maybe_misspelled,
    nearest,
    truncate,
    unknown_name,
)
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.spreadsheets import cells, field_magic
from tischrunde.rulebook.spreadsheets.finding import Found, too_many_rows
from tischrunde.rulebook.spreadsheets.grid import MAX_COLUMNS, Line, visible
from tischrunde.rulebook.spreadsheets.groups import grouping, with_groups
from tischrunde.rulebook.spreadsheets.guessing import Guesser
from tischrunde.rulebook.spreadsheets.header import IN_PLAY, NOTE, REMARKS
from tischrunde.rulebook.spreadsheets.place import Place, column_letters
from tischrunde.rulebook.spreadsheets.remarks import read_remarks, table_for_remarks
from tischrunde.rulebook.tables.base import TRAITS, BaseTables, Layer
from tischrunde.rulebook.tables.layers import MAX_ROWS
from tischrunde.rulebook.tables.outline import Column, Kind, Section, columns
from tischrunde.rulebook.tables.rows import Model, Row, Ware

_FILLERS = tuple(map(fold, ("etc.", "usw.", "to be continued")))
_UNDECIDED = re.compile(r"[?.…\s–—-]*|tbd|todo", re.IGNORECASE)
_MAX_LISTED = 10


@dataclass(frozen=True, eq=False)
class Entry:
    """What one line says of a row, or of the switches."""

    table: str
    heading: str | None
    """The row's key, or a new row's name. Switches have none."""
    fields: Document
    place: Place
    positions: dict[str, int]
    """The column that each field came from."""
    guesses: list[Localizable] = field(default_factory=list)


class TableReader:
    """`arriving` has, by table, the folded names of all rows that come in with these."""

    def __init__(
        self, tables: BaseTables, found: Found, section: Section, arriving: Mapping[str, set[str]]
    ) -> None:
        self.tables, self.found, self.header = tables, found, found.header(section)
        self.entries: list[Entry] = []
        self.left_out: list[Refusal] = []
        self.missing_names: set[str] = set()
        """The folded names of the rows that were left out."""
        self._arriving = arriving
        self._lines = found.rows(section)
        self._positions = {field: position for position, field in self.header.fields.items()}
        self._seen: dict[str, tuple[Line, str | None]] = {}
        self._group: str | None = None
        self._unread_titles: list[str] = []
        self._captions: list[str] = []
        self._kept_notes = False
        self._kept_retired: list[Row] = []
        self._guesser = Guesser(tables, self.header, self._lines)
        self._known = {name: IndexedTable(rows) for name, rows in tables.by_table().items()}
        # A price list holds wares of every table.
        own, types = section.name, tables.row_types()
        wares = [name for name, model in types.items() if issubclass(model, Ware)]
        self._searched_tables = [own, *wares] if own in wares else [own]
        self._built_in_rows = [
            row
            for key, row in self._known.get(own, {}).items()
            if not self._is_house_rule(f"{own}.{key}")
        ]
        shot = {getattr(row, "ammunition", None) for row in tables.wares.values()}
        self._traits = {*self._known.get(TRAITS, IndexedTable()).by_fold, *arriving.get(TRAITS, ())}
        self._ammunition = {
            fold(name): key for key in shot if key for name in tables.wares[key].spellings
        }

    def read(self) -> None:
        """Fill `entries` and `left_out`. Any fault but an incomplete row refuses the table."""
        if len(self._lines) > MAX_ROWS:
            raise too_many_rows(self.found.where)
        lines = list(with_groups(self.header, self._lines, self._refusal))
        self._check_columns([line for line, _group in lines])
        for line, self._group in lines:
            self._read_line(line)

    def leave_out(self, line: Line, problem: Refusal) -> None:
        self.entries = [entry for entry in self.entries if entry.place.line is not line]
        self.left_out.append(problem)
        self.missing_names.add(fold(line.cell(self._positions["name"])))

    def place(self, line: Line, position: int | None = None) -> Place:
        return Place(self.found, self.header, line, position)

    def incomplete(self) -> list[Localizable]:
        found: list[Localizable] = [
            _("Left out: {problem}", problem=problem.text)
            for problem in self.left_out[:_MAX_LISTED]
        ]
        if len(self.left_out) > _MAX_LISTED:
            more = len(self.left_out) - _MAX_LISTED
            found.append(_("Further incomplete rows are left out: {count}.", count=more))
        return found

    def notes(self) -> list[Localizable]:
        found = [guess for entry in self.entries for guess in entry.guesses][:_MAX_LISTED]
        if titles := self._unread_titles[:_MAX_LISTED]:
            found.append(_("Columns that are not read: {titles}.", titles=Joined(titles)))
        if rows := self._captions[:_MAX_LISTED]:
            found.append(_("Rows without values are left out: {rows}.", rows=Joined(rows)))
        if self._kept_notes:
            found.append(_("Built-in notes stay. A column “{title}” changes them.", title=NOTE))
        if retired := self._kept_retired[:_MAX_LISTED]:
            found.append(_("Built-in rows that stay retired: {rows}.", rows=Joined(retired)))
        if IN_PLAY in self._positions:
            title = self.header.title(self._positions[IN_PLAY])
            read = _("Of “{title}”, the check, damage, healing and range are read.", title=title)
            found.append(read)
        return found

    def _refusal(self, line: Line, position: int, problem: Refusal) -> Refusal:
        return self.place(line, position).refusal(problem)

    def _check_columns(self, lines: list[Line]) -> None:
        header, model = self.header, self.header.section.model
        titles = header.line.cells
        for position, name in header.fields.items():
            if (other := self._positions[name]) != position:
                twice = given_twice(header.title(position), header.title(other))
                raise self.place(header.line, other).refusal(twice)
        filled = {position: line for line in reversed(lines) for position in line.filled}
        spellings = [spelling for name in columns(model) for spelling in spellings_of(model, name)]
        for position in sorted(filled.keys() - header.fields.keys()):
            title = header.title(position)
            if not title and titles and self.found.is_csv:
                problem = Refusal(
                    "no_title",
                    "This column has no title. Add one, or put a cell that holds the "
                    "separator in quotation marks.",
                )
                raise self.place(filled[position], position).refusal(problem)
            if title and nearest(title, spellings, 0.8):
                raise self.place(header.line, position).refusal(unknown_name(title, spellings, ()))
            self._unread_titles.append(title or column_letters(position))

    def _read_line(self, line: Line) -> None:
        # Beside the last cell of a CSV line nothing is said, but a document's table goes on.
        width = len(line.cells) if self.found.is_csv else MAX_COLUMNS
        given = {
            name: line.cell(position)
            for name, position in self._positions.items()
            if position < width and position not in line.covered
        }
        name = " ".join(given.pop("name", "").split())
        empty = not any(given.values())
        repeats_titles = all(line.cell(p) == self.header.line.cell(p) for p in self.header.fields)
        if repeats_titles or fold(name) in _FILLERS or (empty and not fold(name)):
            return
        if not self._group and len(line.filled) == 1 and line.filled[0] + 1 in line.covered:
            self._captions.append(str(line.number))
        elif not name:
            problem = Refusal("empty", "This must not be empty. Fill it in.")
            self.left_out.append(self.place(line, self._positions["name"]).refusal(problem))
        elif self.header.section.is_table:
            self._read_row(line, name, given)
        else:
            self._read_switch(line, name, given.get("value", ""))

    def _read_switch(self, line: Line, name: str, cell: str) -> None:
        section = self.header.section
        if not (switch := find_field(section.model, name)):
            listed = columns(section.model)
            spellings = (each for key in listed for each in spellings_of(section.model, key))
            raise self.place(line, self._positions["name"]).refusal(
                unknown_name(name, spellings, listed)
            )
        if self._is_repeated(switch, line):
            return
        position, switches = self._positions["value"], getattr(self.tables, section.name)
        fields = self._field(columns(section.model)[switch], cell, switches, line, position)
        self._add_switches(section.name, fields, line, position)

    def _add_switches(self, section: str, fields: Document, line: Line, position: int) -> None:
        positions = dict.fromkeys(fields, position)
        self.entries.append(Entry(section, None, fields, self.place(line), positions))

    def _read_row(self, line: Line, name: str, given: dict[str, str]) -> None:
        table, row, fields = self._find_row(name, given)
        listed = columns(self.tables.row_types()[table])
        if not any(given.values()) and self._is_caption(table, row):
            self._captions.append(str(line.number))
            return
        if self._is_repeated(f"{table}.{row.key if row else fold(name)}", line):
            return
        entry = Entry(table, row.key if row else name, fields, self.place(line), {})
        if IN_PLAY in given:
            switches = field_magic.switches(name, given[IN_PLAY], self.tables)
            self._add_switches("rulings", switches, line, self._positions[IN_PLAY])
            if row is None and field_magic.is_gathering(name, self.tables):
                return
        # What is said in words comes first, so that a column of its own wins.
        for key, cell in sorted(given.items(), key=lambda item: item[0] not in (REMARKS, IN_PLAY)):
            position = self._positions[key]
            if key == REMARKS:
                found = self._remarks(cell, table, row)
            elif key == IN_PLAY:
                found = field_magic.spell_fields(cell, row)
            elif key in listed and row is None and _is_undecided(listed[key], cell):
                continue
            elif key in listed:
                found = self._field(listed[key], cell, row, line, position)
            elif cell:
                problem = Refusal(
                    "other_table",
                    "“{name}” belongs to another table, which lacks this column. "
                    "Empty the cell, or choose another name.",
                    name=truncate(name),
                )
                raise self.place(line, position).refusal(problem)
            else:
                continue
            fields |= found
            entry.positions.update(dict.fromkeys(found, position))
        if self._group and (grouped := grouping(self.header.section.model)):
            fields.setdefault(grouped.name, self._group)
        if row is None and not self._complete(entry, name, given):
            return
        if row and row.retired and given.get("retired"):
            fields.setdefault("retired", True)
        elif row and row.retired and row.key in self.tables.built_in().by_table()[table]:
            self._kept_retired.append(row)
        self.entries.append(entry)

    def _is_caption(self, table: str, row: Row | None) -> bool:
        """Whether a name that stands alone heads the rows below it, as “Bogen” may the bows."""
        model = self.tables.row_types()[table]
        needed = [name for name, column in columns(model).items() if column.required]
        if self._group:
            return False
        if row:
            return issubclass(model, Ware) and sum(name in self._positions for name in needed) > 1
        return (issubclass(model, Ware) or len(needed) > 1) and len(self._positions) > 1

    def _complete(self, entry: Entry, name: str, given: dict[str, str]) -> bool:
        """Add what a new row's table has no column for. If that is not enough, leave it out."""
        if IN_PLAY in given:
            told = given.get(REMARKS) or given[IN_PLAY]
            entry.guesses.extend(field_magic.complete(name, entry.fields, told))
        listed = columns(self.tables.row_types()[entry.table]).values()
        needed = [c for c in listed if c.required and c.name not in ("name", *entry.fields)]
        for column in (column for column in needed if column.name not in self._positions):
            if guess := self._guesser.guess(column, name, entry.place.line):
                entry.fields[column.name], notice = guess
                entry.guesses.append(notice)
        if missing := [column for column in needed if column.name not in entry.fields]:
            problem = entry.place.refusal(self._missing(missing))
            if len(self.left_out) < _MAX_LISTED:
                problem = maybe_misspelled(problem, name, self._known[entry.table])
            self.left_out.append(problem)
            self.missing_names.add(fold(name))
        return not missing

    def _missing(self, needed: list[Column]) -> Refusal:
        if empty := [column for column in needed if column.name in self._positions]:
            return Refusal("missing_key", "Fill in “{label}”.", label=empty[0].label)
        return Refusal(
            "missing_key",
            "A new row needs more columns. Add and fill in: {titles}.",
            titles=Joined(_("“{text}”", text=column.label) for column in needed),
        )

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
        model = self.tables.row_types()[table]
        fields, rest = read_remarks(cell, model, names, self._ammunition, self._traits)
        if TRAITS in fields:
            known = self._known[TRAITS].by_fold
            named = (known[fold(n)].key if fold(n) in known else n for n in fields[TRAITS])
            fields[TRAITS] = list(dict.fromkeys((*getattr(row, TRAITS, ()), *named)))
        if "aliases" in fields:
            fields["aliases"] = [alias for alias in fields["aliases"] if fold(alias) not in names]
        if not rest or (row and row.note and fold(rest) in map(fold, (row.note.de, row.note.en))):
            return fields
        # The field magic's explanations are the rule text's, which the rule book has in its place.
        explained = row and (row.note or IN_PLAY in self._positions)
        if row and explained and not self._is_house_rule(f"{table}.{row.key}.note"):
            self._kept_notes = True
            return fields
        return fields | {"note": rest}

    def _field(
        self, column: Column, cell: str, old: Model | None, line: Line, position: int
    ) -> Document:
        """The fields that a cell changes. An unchanged cell gives none, so both languages stay."""
        before: Any = getattr(old, column.name, None)
        if not cell and column.model and column.model.given_whole:
            return {column.name: {}} if old else {}
        if not cell:
            clears = before not in (None, ()) and (column.optional or column.many)
            return {column.name: ""} if clears else {}
        is_text = column.many or column.kind not in (Kind.WHOLE, Kind.NUMBER)
        if (
            old
            and is_text
            and any(
                cell
                == visible(str(cells.format_cell(column, before, self.tables, language))).strip()
                for language in (GERMAN, ENGLISH)
            )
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

        def is_name(text: str) -> bool:
            return fold(text) in names or any(fold(text) in new for new in self._arriving.values())

        with self.place(line, position).prefix_refusals():
            return fields | {column.name: cells.read_cell(column, cell, is_name)}

    def _has_decimal_point(self, cell: str, position: int) -> bool:
        """Whether the cell is like 2.500 as a weight or under an English title: two readings."""
        english = fold(self.header.line.cell(position)) in ("price", "cost", "value")
        doubtful = english or self.header.fields.get(position) == "weight_kg"
        return doubtful and bool(re.fullmatch(r"\d{1,3}\.\d{3}", cell))

    def _is_house_rule(self, path: str) -> bool:
        return self.tables.layer(path) is Layer.HOUSE

    def _is_repeated(self, key: str, line: Line) -> bool:
        """Whether an earlier line says the same, as merged rows do. One that differs is refused."""
        first, group = self._seen.setdefault(key, (line, self._group))
        if (first.cells, group) != (line.cells, self._group):
            problem = Refusal(
                "given_twice",
                "Row {row} has this already. Keep one of them.",
                row=str(first.number),
            )
            raise self.place(line, self._positions["name"]).refusal(problem)
        return first is not line


def _is_undecided(column: Column, cell: str) -> bool:
    """Whether a draft has “?” or a dash where a number or dice will stand."""
    is_value = not column.many and column.kind in (Kind.WHOLE, Kind.NUMBER, Kind.DICE)
    return is_value and bool(_UNDECIDED.fullmatch(cell))


def _is_price_label(cell: str, ware: Ware) -> bool:
    """Whether the cell is the ware's label, such as “billig”. Windows-1252 turns “∞” into “?”."""
    labels = (ware.price_label.de, ware.price_label.en) if ware.price_label else ()
    return fold(cell) in map(fold, labels)
