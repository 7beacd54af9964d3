"""Looking words up in the articles, the tables and the abbreviations, in either language."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from snowballstemmer import stemmer

from tischrunde.i18n import ENGLISH, GERMAN, Language, Localizable, Name, Refusal, _
from tischrunde.rulebook.book.articles import plain_name
from tischrunde.rulebook.book.contents import Book, Question
from tischrunde.rulebook.files.names import fold, nearest, shortened
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.listing import Cell, Listing, listings

LANGUAGES = (GERMAN, ENGLISH)
SHORT = 2
"""A word of up to this many letters, such as "ST", only matches a whole word."""
SHORTEST_STEM = 4
MOST_WORDS = 12
FILLERS = re.findall(
    r"\w+",
    "auf das dein deine dem den der des die du ein eine einem einen eines es für gibt ich im "
    "in ist kann man mit nicht so und von was wie zu a an and can do does how i is of the to what",
)


@dataclass(frozen=True)
class Found:
    articles: tuple[str, ...]
    """Those that have the words in their title or their terms come first."""
    tables: dict[str, Listing]
    abbreviations: dict[str, Name]
    gaps: dict[str, Question]


def search(book: Book, tables: BaseTables, query: str, say: Language) -> Found:
    """What holds all the words. If nothing does, the refusal suggests a word of the reader's."""
    looking, articles = _Looking(query, say), book.articles.items()
    titled = [key for key, article in articles if looking.finds(article.title)]
    termed = [key for key, article in articles if looking.finds(article.title, article.terms or "")]
    texts = {key: plain_name(a, tables) for key, a in articles}
    mentioning = [key for key, a in articles if looking.finds(a.title, a.terms or "", texts[key])]
    narrowed = {name: _narrowed(each, tables, looking) for name, each in listings(tables).items()}
    found = Found(
        tuple(dict.fromkeys(titled + termed + mentioning)),
        {name: each for name, each in narrowed.items() if each},
        {
            short: long
            for short, long in book.abbreviations.items()
            if looking.finds(_("Abbreviations"), short, long)
        },
        {key: gap for key, gap in book.gaps.items() if looking.finds(gap.question)},
    )
    if not (found.articles or found.tables or found.abbreviations or found.gaps):
        raise looking.miss()
    return found


class _Looking:
    def __init__(self, query: str, say: Language) -> None:
        self._query, self._say = query.strip(), say
        words = _words(query)[:MOST_WORDS]
        telling = [word for word in words if word.lower() not in FILLERS] or words
        self._wanted = [_Wanted(fold(word), _stems(word)) for word in telling]
        self._seen: set[str] = set()
        self._readable: dict[str, None] = {}

    def finds(self, *texts: Localizable) -> bool:
        """A plain string has no language, so its words are never suggested."""
        words = {fold(word) for t in texts for say in LANGUAGES for word in _words(say(t))}
        self._seen |= words
        worded = (self._say(text) for text in texts if not isinstance(text, str))
        self._readable |= dict.fromkeys(word for text in worded for word in _words(text))
        return bool(self._wanted) and all(wanted.among(words) for wanted in self._wanted)

    def miss(self) -> Refusal:
        unknown = (wanted.word for wanted in self._wanted if not wanted.among(self._seen))
        if suggestion := nearest(next(unknown, ""), self._readable, likeness=0.7):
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


def _stems(word: str) -> tuple[str, ...]:
    """KERR's word for a person ends in -y or -ys, which no stemmer knows."""
    bare = re.sub(r"ys?$", "", word.lower())
    stems = (fold(stemmer(language).stemWord(bare)) for language in ("german", "english"))
    return tuple(stem for stem in stems if len(stem) >= SHORTEST_STEM)


@dataclass(frozen=True)
class _Wanted:
    word: str
    stems: tuple[str, ...]

    def among(self, words: Collection[str]) -> bool:
        if len(self.word) <= SHORT:
            return self.word in words
        return any(self.word in word or word.startswith(self.stems) for word in words)


def _narrowed(listing: Listing, tables: BaseTables, looking: _Looking) -> Listing | None:
    def matches(cells: tuple[Cell, ...]) -> bool:
        name, key, _field = cells[0].path.split(".")
        spellings = tables.by_table()[name][key].spellings
        return looking.finds(listing.title, *spellings, *(cell.text for cell in cells))

    if listing.is_table:
        return listing.with_rows(matches)
    return listing.with_switches(lambda c: looking.finds(listing.title, c.label, c.name))
