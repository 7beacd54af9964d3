"""An article with the group's current values filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.rulebook.book import Article
from tischrunde.rulebook.changes import value_at
from tischrunde.rulebook.outline import Column, columns, sections, shown
from tischrunde.rulebook.tables import BaseTables
from tischrunde.wording import Joined, Language, Signed, Wordable

PLACEHOLDER = re.compile(r"\{([\w.]+)(:\+)?\}")


@dataclass(frozen=True)
class Piece:
    text: str
    path: str = ""
    """The value that this piece shows or follows from."""
    is_value: bool = False


def pieces(article: Article, tables: BaseTables, say: Language) -> list[Piece]:
    """A passage that follows a switch ends in an empty piece with the switch's path."""

    def filled(template: str) -> Iterator[Piece]:
        done = 0
        for found in PLACEHOLDER.finditer(template):
            yield Piece(template[done : found.start()])
            done, (path, signed) = found.end(), found.groups()
            value = value_at(tables, path)
            if path in article.cases:
                yield from filled(say(article.cases[path][case_of(value)]))
                yield Piece("", path)
            else:
                worded = Signed(value) if signed else shown(column_at(tables, path), value, tables)
                yield Piece(say(worded), path, is_value=True)
        yield Piece(template[done:])

    return list(filled(say(article.text)))


def plain(article: Article, tables: BaseTables, say: Language) -> str:
    return "".join(piece.text for piece in pieces(article, tables, say))


def case_of(value: object) -> str:
    """A switch's value as TOML spells it."""
    return str(value).lower()


def column_at(tables: BaseTables, path: str) -> Column:
    """Raises a `LookupError` unless the path leads to a value."""
    name, *keys = path.split(".")
    section = sections(type(tables))[name]
    fields = keys[1:] if section.is_table else keys
    column = columns(section.model)[fields[0]]
    for field in fields[1:]:
        column = (columns(column.model) if column.model else {})[field]
    return column


def label_at(tables: BaseTables, path: str) -> Wordable:
    """Such as "Club: Price". Raises a `LookupError` unless the path leads to a value."""
    column = column_at(tables, path)
    name, key, *_fields = path.split(".")
    if name not in tables.row_types():
        return column.label
    row = value_at(tables, f"{name}.{key}")
    return Joined((row, None if column.name == "name" else column.label), ": ")
