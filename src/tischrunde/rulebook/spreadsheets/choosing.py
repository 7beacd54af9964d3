"""Which of a file's tables are taken, and as which of the rule set's."""

from collections.abc import Sequence
from dataclasses import dataclass

from tischrunde.i18n import Joined, Localizable, Refusal
from tischrunde.rulebook.files.names import fold, truncate
from tischrunde.rulebook.spreadsheets.finding import Found, find_in_files
from tischrunde.rulebook.spreadsheets.header import table_named
from tischrunde.rulebook.spreadsheets.importing import Imported, import_tables
from tischrunde.rulebook.tables.base import BaseTables, T
from tischrunde.rulebook.tables.outline import Section


@dataclass(frozen=True)
class ImportedFile(Imported[T]):
    found: list[Found]
    chosen: dict[Found, Section]

    @property
    def section(self) -> Section:
        """That of the first table taken."""
        return next(iter(self.chosen.values()))

    @property
    def notices(self) -> list[Localizable]:
        return [notice for outcome in self.outcomes.values() for notice in outcome.notices]


def usual_choice(found: Sequence[Found]) -> dict[Found, Section]:
    """Every table that is clearly one of the rule set's, unless its sheet is hidden."""
    return {each: each.section for each in found if each.section and not each.hidden}


def import_files(
    tables: T,
    files: Sequence[tuple[bytes, str]],
    section: Section | None = None,
    take: Sequence[str] = (),
) -> ImportedFile[T]:
    """New tables with the files' changes, or a refusal if a table that is taken has a fault.

    `take` names tables by number or title. `section` says what they are, or else picks those
    that may be it.
    """
    found, source = find_in_files(tables, files), ", ".join(name for _data, name in files)
    named = [each for word in take for each in _named(found, word, tables)]
    chosen = _choice([each for each in found if each in named], found, section)
    imported = import_tables(tables, chosen, source)
    for each, outcome in imported.outcomes.items():
        if outcome.problem and len(chosen) == 1:
            raise outcome.problem
        if outcome.problem:
            raise Refusal(
                outcome.problem.code,
                "{problem} To take the other tables, add --take {numbers}.",
                problem=outcome.problem.text,
                numbers=",".join(str(other.number) for other in chosen if other is not each),
            )
    return ImportedFile(imported.tables, imported.changes, imported.outcomes, found, chosen)


def _choice(
    named: list[Found], found: list[Found], section: Section | None
) -> dict[Found, Section]:
    if section and not named:
        named = found if len(found) == 1 else [f for f in found if section in f.likely]
        if not named:
            raise Refusal(
                "no_known_table",
                "No table of the file looks like “{table}”. Name one with --take: {tables}.",
                table=section.label,
                tables=Joined(each.label for each in found),
            )
    if not named and (usual := usual_choice(found)):
        return usual
    chosen = {}
    for each in named or [each for each in found if each.likely]:
        if not (read_as := section or each.section):
            raise each.doubt()
        chosen[each] = read_as
    return chosen


def _named(found: list[Found], word: str, tables: BaseTables) -> list[Found]:
    table = table_named(type(tables), word)
    for matches in (
        [each for each in found if str(each.number) == word],
        [each for each in found if each.title and fold(each.title) == fold(word)],
        [each for each in found if each.section and each.section.name == table],
    ):
        if matches:
            return matches
    raise Refusal(
        "unknown_name",
        "“{name}” is unknown. Choose from: {choices}.",
        name=truncate(word),
        choices=Joined(each.label for each in found),
    )
