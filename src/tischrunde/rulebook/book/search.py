"""Looking words up in the articles, the tables and the abbreviations, in either language."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from snowballstemmer import stemmer

from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Localizable, Name, Refusal, _
from tischrunde.rulebook.book.articles import plain_name
from tischrunde.rulebook.book.chapters import AnyArticle, all_articles
from tischrunde.rulebook.book.contents import Article, Book, Question
from tischrunde.rulebook.files.names import fold, nearest, truncate
from tischrunde.rulebook.tables.base import TRAITS, BaseTables
from tischrunde.rulebook.tables.listing import Cell, Listing, listings, listings_at, traits_listed

LANGUAGES = (GERMAN, ENGLISH)
MAX_SHORT_WORD_LENGTH = 2
"""A word of up to this many letters, such as "ST", only matches a whole word."""
MIN_STEM_LENGTH = 4
MAX_WORDS = 12
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
STOP_WORDS = re.findall(
    r"\w+",
    "auf das dein deine dem den der des die du ein eine einem einen eines es für gibt ich im "
    "in ist kann man mit nicht so und von was wie zu a an and can do does how i is of the to what",
)


@dataclass(frozen=True)
class SearchResults:
    articles: tuple[str, ...]
    """Their keys in `all_articles`. Matches in the title or the terms come first."""
    tables: dict[str, Listing]
    abbreviations: dict[str, Name]
    gaps: dict[str, Question]


def search(book: Book, tables: BaseTables, query: str, say: Language) -> SearchResults:
    """Finds what holds all the words. If nothing does, the refusal suggests another word."""
    matcher = _Matcher(query, say)
    texts = {key: _searched(each, tables) for key, each in all_articles(book, tables).items()}
    titled, termed, mentioning = (
        [key for key, parts in texts.items() if matcher.matches_all(*parts[:count])]
        for count in (1, 2, 3)
    )
    narrowed = {name: _narrowed(each, tables, matcher) for name, each in listings(tables).items()}
    if listed := traits_listed(filter(None, narrowed.values())):
        narrowed[TRAITS] = _with_traits(narrowed.get(TRAITS), listed, tables)
    found = SearchResults(
        tuple(dict.fromkeys(titled + termed + mentioning)),
        {name: each for name, each in narrowed.items() if each},
        {
            short: long
            for short, long in book.abbreviations.items()
            if matcher.matches_all(_("Abbreviations"), short, long)
        },
        {key: gap for key, gap in book.gaps.items() if matcher.matches_all(gap.question)},
    )
    if not (found.articles or found.tables or found.abbreviations or found.gaps):
        raise matcher.not_found()
    return found


def _with_traits(found: Listing | None, listed: list[str], tables: BaseTables) -> Listing | None:
    """The traits that were found, and those that other found rows have."""
    own = (cells[0].path for cells in (*found.rows, *found.retired)) if found else ()
    return next(iter(listings_at(tables, (*own, *listed))), None)


def _searched(article: AnyArticle, tables: BaseTables) -> tuple[Localizable, ...]:
    """An article's title, its other terms, and its text."""
    if isinstance(article, Article):
        return article.title, article.terms or "", plain_name(article, tables)
    return article.name, Joined(article.aliases), Joined((article.text, article.note))


class _Matcher:
    def __init__(self, query: str, say: Language) -> None:
        self._query, self._say = query.strip(), say
        self._wanted = search_terms(query)
        self._seen: set[str] = set()
        self._readable: dict[str, None] = {}

    def matches_all(self, *texts: Localizable) -> bool:
        """Whether the texts hold all words. Only localized texts are kept for suggestions."""
        words = {fold(word) for t in texts for say in LANGUAGES for word in _words(say(t))}
        self._seen |= words
        localized = (self._say(text) for text in texts if not isinstance(text, str))
        self._readable |= dict.fromkeys(word for text in localized for word in _words(text))
        return bool(self._wanted) and all(wanted.occurs_in(words) for wanted in self._wanted)

    def not_found(self) -> Refusal:
        unknown = (wanted.word for wanted in self._wanted if not wanted.occurs_in(self._seen))
        if suggestion := nearest(next(unknown, ""), self._readable, likeness=0.7):
            return Refusal(
                "nothing-found",
                "The rule book has nothing on “{words}”. Did you mean “{suggestion}”?",
                words=truncate(self._query),
                suggestion=suggestion,
            )
        return Refusal(
            "nothing-found",
            "The rule book has nothing on “{words}”. Try fewer or other words.",
            words=truncate(self._query),
        )


def search_terms(query: str) -> list["SearchTerm"]:
    """The words to look for, whatever their case, umlauts and endings."""
    words = _words(query)[:MAX_WORDS]
    significant = [word for word in words if word.lower() not in STOP_WORDS] or words
    return [SearchTerm(fold(word), _stems(word)) for word in significant]


def _words(text: str) -> list[str]:
    return WORD.findall(text)


def _stems(word: str) -> tuple[str, ...]:
    """The German and English stems, without KERR's endings -y and -ys, which no stemmer knows."""
    bare = re.sub(r"ys?$", "", word.lower())
    stems = (fold(stemmer(language).stemWord(bare)) for language in ("german", "english"))
    return tuple(stem for stem in stems if len(stem) >= MIN_STEM_LENGTH)


@dataclass(frozen=True)
class SearchTerm:
    word: str
    stems: tuple[str, ...]

    def occurs_in(self, words: Collection[str]) -> bool:
        if len(self.word) <= MAX_SHORT_WORD_LENGTH:
            return self.word in words
        return any(self.word in word or word.startswith(self.stems) for word in words)


def _narrowed(listing: Listing, tables: BaseTables, matcher: _Matcher) -> Listing | None:
    def matches(cells: tuple[Cell, ...]) -> bool:
        name, key, _field = cells[0].path.split(".")
        spellings = tables.by_table()[name][key].spellings
        return matcher.matches_all(listing.title, *spellings, *(cell.text for cell in cells))

    if listing.is_table:
        return listing.with_rows(matches)
    return listing.with_switches(lambda c: matcher.matches_all(listing.title, c.label, c.name))
