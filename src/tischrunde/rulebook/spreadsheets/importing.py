"""Taking the chosen tables of a file together, so that their rows can refer to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from tischrunde.i18n import Localizable, Name, Refusal
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import fold, truncate
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.spreadsheets.finding import Found
from tischrunde.rulebook.spreadsheets.place import Place, mentioned
from tischrunde.rulebook.spreadsheets.reading import Entry, TableReader
from tischrunde.rulebook.tables.base import BaseTables, T
from tischrunde.rulebook.tables.changes import Change, changes_between
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.rulebook.tables.outline import Section

MAX_RECHECKED_ROWS = 20_000
"""A row that proves incomplete only when all are checked together has all checked again."""
_INCOMPLETE = {"missing_key", "empty", "incomplete-effect", "no-effect", "no-range", "no-spell"}


@dataclass(frozen=True)
class Outcome:
    """What comes of one table."""

    changes: Sequence[Change] = ()
    incomplete: Sequence[Localizable] = ()
    """Names the rows that were left out."""
    notes: Sequence[Localizable] = ()
    """On what else was not read, or was guessed."""
    problem: Refusal | None = None
    """The fault for which nothing of it is taken."""

    @property
    def notices(self) -> list[Localizable]:
        return [*self.incomplete, *self.notes]


@dataclass(frozen=True)
class Imported(Generic[T]):
    tables: T
    changes: tuple[Change, ...]
    outcomes: dict[Found, Outcome]


def import_tables(tables: T, chosen: Mapping[Found, Section], source: str) -> Imported[T]:
    """New tables with the changes of those chosen tables that have no fault."""
    readers, problems = _read(tables, chosen)
    rechecked = 0
    while True:
        merged = _Merged()
        try:
            for entry in (entry for reader in readers.values() for entry in reader.entries):
                merged.add(entry)
            location = Location(source, locate=merged.locate, missing_fields=_missing_fields)
            changed = with_sections(tables, merged.document, location)
            break
        except Refusal as problem:
            rechecked += sum(len(reader.entries) for reader in readers.values())
            place = next((p for p in mentioned(problem.text) if isinstance(p, Place)), None)
            if place is None:
                raise
            incomplete = _is_incomplete(problem, list(readers.values()))
            if incomplete and rechecked <= MAX_RECHECKED_ROWS:
                readers[place.found].leave_out(place.line, problem)
            else:
                problems[place.found] = problem
                del readers[place.found]
    changes = changes_between(tables, changed, tables.built_in())
    outcomes = {found: Outcome(problem=problem) for found, problem in problems.items()}
    owners = [merged.owner(change, changed) for change in changes]
    for found, reader in readers.items():
        own = [change for change, owner in zip(changes, owners, strict=True) if owner is found]
        nothing_left = reader.left_out and not reader.entries and len(chosen) == 1
        problem_of_all = reader.left_out[0] if nothing_left else None
        outcomes[found] = Outcome(own, reader.incomplete(), reader.notes(), problem_of_all)
    return Imported(changed, changes, {found: outcomes[found] for found in chosen})


def _read(
    tables: BaseTables, chosen: Mapping[Found, Section]
) -> tuple[dict[Found, TableReader], dict[Found, Refusal]]:
    arriving: dict[str, set[str]] = {}
    for found, section in chosen.items():
        position = found.header(section).name_position
        names = (fold(line.cell(position)) for line in found.rows(section))
        arriving.setdefault(section.name, set()).update(filter(None, names))
    readers, problems = {}, {}
    for found, section in chosen.items():
        reader = TableReader(tables, found, section, arriving)
        try:
            reader.read()
        except Refusal as problem:
            problems[found] = problem
        else:
            readers[found] = reader
    return readers, problems


def _is_incomplete(problem: Refusal, readers: list[TableReader]) -> bool:
    """Whether a row lacks something, or names a row that was left out."""
    if problem.code != "unknown_name":
        return problem.code in _INCOMPLETE
    name = next((each for each in mentioned(problem.text) if isinstance(each, str)), "")
    return any(fold(name) in reader.missing_names for reader in readers)


def _missing_fields(labels: Sequence[Name]) -> Refusal:
    return Refusal("missing_key", "Fill in “{label}”.", label=labels[0])


class _Merged:
    """All entries as one house-rules document, and where each value stands in the file."""

    def __init__(self) -> None:
        self.document: Document = {}
        self._headings: dict[tuple[str, str], str] = {}
        self._places: dict[tuple[str, ...], Place] = {}

    def add(self, entry: Entry) -> None:
        fields = self.document.setdefault(entry.table, {})
        keys: tuple[str, ...] = (entry.table,)
        self._places.setdefault(keys, entry.place)
        if entry.heading:
            heading = self._headings.setdefault((entry.table, fold(entry.heading)), entry.heading)
            fields, keys = fields.setdefault(heading, {}), (*keys, truncate(heading))
            self._places.setdefault(keys, entry.place)
        for name, value in entry.fields.items():
            place = replace(entry.place, position=entry.positions.get(name))
            first = self._places.setdefault((*keys, name), place)
            if fields.setdefault(name, value) != value:
                problem = Refusal(
                    "given_twice",
                    "Another value stands in {place}. Make them agree, or take only one table.",
                    place=first,
                )
                raise place.refusal(problem)

    def locate(self, keys: tuple[str, ...]) -> Localizable | None:
        place = self._places.get(keys[:3]) or self._places.get(keys[:2])
        if place is None:
            return self._places[keys[:1]].found.where
        return replace(place, entry=next((key for key in keys[3:] if key.isdecimal()), None))

    def owner(self, change: Change, tables: BaseTables) -> Found | None:
        """The table of the file that a change came from. `tables` are those after it."""
        table, key, *field = change.path.split(".")
        rows = tables.by_table().get(table)
        names = (key, *rows[key].spellings) if rows else (key,)
        paths = ((table, truncate(name), *rest) for rest in (field, []) for name in names)
        place = next(filter(None, map(self._places.get, (*paths, (table,)))), None)
        return place.found if place else None
