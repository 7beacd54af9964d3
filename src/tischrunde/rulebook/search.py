"""Looking words up in the articles, the tables and the abbreviations, in either language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tischrunde.rulebook.book import Book
from tischrunde.rulebook.listing import Cell, Listing, listings
from tischrunde.rulebook.names import fold, nearest, shortened
from tischrunde.rulebook.reading import plain
from tischrunde.rulebook.tables import BaseTables
from tischrunde.wording import ENGLISH, GERMAN, Name, Refusal, Wordable

LANGUAGES = (GERMAN, ENGLISH)
SHORT = 2
"""A word of up to this many letters, such as "ST", only matches a whole word."""
MOST_WORDS = 12


@dataclass(frozen=True)
class Found:
    articles: tuple[str, ...]
    """Those that have the words in their title come first."""
    tables: dict[str, Listing]
    abbreviations: dict[str, Name]


def search(book: Book, tables: BaseTables, query: str) -> Found:
    """What holds all the words. If nothing does, the refusal suggests the nearest word."""
    looking = _Looking(query)
    titled = [key for key, article in book.articles.items() if looking.finds(article.title)]
    mentioning = [
        key
        for key, article in book.articles.items()
        if looking.finds(article.title, *(plain(article, tables, say) for say in LANGUAGES))
    ]
    narrowed = {name: _narrowed(each, tables, looking) for name, each in listings(tables).items()}
    found = Found(
        tuple(dict.fromkeys(titled + mentioning)),
        {name: each for name, each in narrowed.items() if each},
        {short: long for short, long in book.abbreviations.items() if looking.finds(short, long)},
    )
    if not (found.articles or found.tables or found.abbreviations):
        raise looking.miss()
    return found


class _Looking:
    def __init__(self, query: str) -> None:
        self._query = query.strip()
        self._wanted = {fold(word): word for word in _words(query)[:MOST_WORDS]}
        self._seen: dict[str, str] = {}

    def finds(self, *texts: Wordable) -> bool:
        words = {fold(word): word for t in texts for say in LANGUAGES for word in _words(say(t))}
        self._seen |= words
        return bool(self._wanted) and all(_among(wanted, words) for wanted in self._wanted)

    def miss(self) -> Refusal:
        unknown = (word for key, word in self._wanted.items() if not _among(key, self._seen))
        if suggestion := nearest(next(unknown, ""), self._seen.values(), likeness=0.7):
            return Refusal(
                "nothing-found",
                "The rule book has nothing on “{words}”. Did you mean “{suggestion}”?",
                words=shortened(self._query),
                suggestion=suggestion,
            )
        return Refusal(
            "nothing-found",
            "The rule book has nothing on “{words}”. Try fewer or other words.",
            words=shortened(self._query),
        )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*", text)


def _among(wanted: str, words: Iterable[str]) -> bool:
    return any(wanted in word if len(wanted) > SHORT else wanted == word for word in words)


def _narrowed(listing: Listing, tables: BaseTables, looking: _Looking) -> Listing | None:
    def matching(rows: Iterable[tuple[Cell, ...]]) -> Iterator[tuple[Cell, ...]]:
        for cells in rows:
            name, key, _field = cells[0].path.split(".")
            spellings = tables.by_table()[name][key].spellings
            if looking.finds(listing.title, *spellings, *(cell.text for cell in cells)):
                yield cells

    if listing.is_table:
        rows, retired = tuple(matching(listing.rows)), tuple(matching(listing.retired))
        return replace(listing, rows=rows, retired=retired) if rows or retired else None
    kept = {
        cell: column
        for column, cell in zip(listing.columns, listing.rows[0], strict=True)
        if looking.finds(listing.title, column.label, column.name)
    }
    return replace(listing, columns=tuple(kept.values()), rows=(tuple(kept),)) if kept else None
