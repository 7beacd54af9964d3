"""A row or cell of a user's table, for refusals that say where something is wrong."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from tischrunde.i18n import Joined, Language, Localizable, Refusal, Text, _
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.spreadsheets.finding import Found
from tischrunde.rulebook.spreadsheets.grid import Line
from tischrunde.rulebook.spreadsheets.header import Header


@dataclass(frozen=True, eq=False)
class Place:
    found: Found
    header: Header
    line: Line
    position: int | None = None
    entry: str | None = None
    """The number of an entry in the cell's list."""

    def localize(self, language: Language) -> str:
        place: Localizable = _(
            "{source}, row {row}", source=self.found.where, row=str(self.line.number)
        )
        # A text's tables show no numbers beside their rows.
        name = " ".join(truncate(self.line.cell(self.header.name_position)).split())
        if name and self.line is not self.header.line and not self.found.is_csv:
            place = Joined((place, f"({name})"), " ")
        if self.position is not None:
            letters, title = column_letters(self.position), self.header.title(self.position)
            column = f"{letters} ({title})" if title else letters
            place = _("{row}, column {column}", row=place, column=column)
        return language(Joined((place, self.entry), " › "))

    def refusal(self, problem: Refusal) -> Refusal:
        return self._location().refusal(problem)

    def prefix_refusals(self) -> AbstractContextManager[None]:
        return self._location().prefix_refusals()

    def _location(self) -> Location:
        return Location("", ("cell",), lambda _keys: self)


def mentioned(text: Text) -> Iterator[Localizable]:
    """All that a message names, such as the `Place` of a refusal."""
    for value in text.params.values():
        yield from mentioned(value) if isinstance(value, Text) else (value,)


def column_letters(position: int) -> str:
    higher, last = divmod(position, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
