"""An article with the group's current values filled in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add

from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Localizable, Name, Signed
from tischrunde.rulebook.book.contents import Article, Book
from tischrunde.rulebook.tables.base import BaseTables, Layer
from tischrunde.rulebook.tables.changes import value_at
from tischrunde.rulebook.tables.outline import Column, columns, format_value, sections
from tischrunde.rulebook.tables.rows import Row

PLACEHOLDER = re.compile(r"\{(§?[\w.*+]+)(:\+\??)?\}")
PASSAGE = re.compile(r"\[(\w+)\|([^]]*)]")


@dataclass(frozen=True)
class TextPiece:
    text: str
    path: str = ""
    """The value that this piece shows or follows from."""
    is_value: bool = False
    question: str = ""
    """The question that the passage before it answers."""


def pieces(article: Article, tables: BaseTables, say: Language) -> list[TextPiece]:
    """The filled-in text. What follows a switch ends in an empty piece with the switch's path."""

    def filled(template: str) -> Iterator[TextPiece]:
        done, template = 0, PASSAGE.sub(r"\2", template)
        for found in PLACEHOLDER.finditer(template):
            yield TextPiece(template[done : found.start()])
            done, (path, sign) = found.end(), found.groups()
            if path.startswith("§"):
                yield TextPiece("", question=path[1:])
            elif path in article.cases:
                yield from filled(say(article.cases[path][case_of(value_at(tables, path))]))
                yield TextPiece("", path)
            elif path in article.rows:
                yield from filled("\n".join(_row_by_row(article, path, tables, say)))
            elif "*" in path:
                table, _row, field = path.split(".")
                having = [row for row in _offered(tables, table) if getattr(row, field)]
                yield TextPiece(say(Joined(having)) or "–", is_value=True)
            else:
                yield _value(path.split("+"), sign, tables, say)
        yield TextPiece(template[done:])

    return list(filled(say(article.text)))


def _value(paths: list[str], sign: str | None, tables: BaseTables, say: Language) -> TextPiece:
    """A value or a sum, with the path of the part that is furthest from the rule text."""
    path = max(paths, key=lambda each: list(Layer).index(tables.layer(each)))
    value = reduce(add, (value_at(tables, each) for each in paths))
    if sign == ":+?" and not value:
        return TextPiece("", path)
    localized = Signed(value) if sign else format_value(column_at(tables, path), value, tables)
    return TextPiece(say(localized), path, is_value=True)


def _row_by_row(article: Article, table: str, tables: BaseTables, say: Language) -> Iterator[str]:
    for row in _offered(tables, table):
        phrases = (text for field, text in article.rows[table].items() if getattr(row, field))
        yield f"{{{table}.*.name}}: {say(Joined(phrases))}.".replace("*", row.key)


def _offered(tables: BaseTables, table: str) -> list[Row]:
    return [row for row in tables.by_table()[table].values() if row.on_offer]


def articles_showing(book: Book, tables: BaseTables, paths: Iterable[str]) -> list[str]:
    """The keys of the articles whose words depend on one of these values."""
    prefixes = tuple(f"{path}." for path in paths)
    return [
        key
        for key, article in book.articles.items()
        if any(f"{p.path}.".startswith(prefixes) for p in pieces(article, tables, ENGLISH))
    ]


def plain_text(article: Article, tables: BaseTables, say: Language) -> str:
    return "".join(piece.text for piece in pieces(article, tables, say))


def plain_name(article: Article, tables: BaseTables) -> Name:
    """The article's text in both languages."""
    return Name(plain_text(article, tables, GERMAN), plain_text(article, tables, ENGLISH))


def passages(book: Book, tables: BaseTables) -> dict[str, list[Name]]:
    """The marked passages by key, filled in. Those in a case that does not hold are left out."""
    found: dict[str, list[Name]] = {}
    for article in book.articles.values():
        cases = (texts[case_of(value_at(tables, path))] for path, texts in article.cases.items())
        for text in (article.text, *cases):
            marked = zip(PASSAGE.findall(text.de), PASSAGE.findall(text.en), strict=True)
            for (key, german), (_key, english) in marked:
                passage = article.model_copy(update={"text": Name(german, english)})
                found.setdefault(key, []).append(plain_name(passage, tables))
    return found


def case_of(value: object) -> str:
    """A switch's value as TOML spells it."""
    return str(value).lower()


def column_at(tables: BaseTables, path: str) -> Column:
    """The column of a value. Raises a `LookupError` unless the path leads to one."""
    name, *keys = path.split(".")
    section = sections(type(tables))[name]
    fields = keys[1:] if section.is_table else keys
    column = columns(section.model)[fields[0]]
    for field in fields[1:]:
        column = (columns(column.model) if column.model else {})[field]
    return column


def label_at(tables: BaseTables, path: str) -> Localizable:
    """A label such as "Club: Price". Raises a `LookupError` unless the path leads to a value."""
    column = column_at(tables, path)
    name, key, *_fields = path.split(".")
    if name not in tables.row_types():
        return column.label
    row = value_at(tables, f"{name}.{key}")
    return Joined((row, None if column.name == "name" else column.label), ": ")
