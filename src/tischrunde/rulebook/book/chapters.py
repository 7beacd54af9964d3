"""The book's chapters as a group has them: with its own articles, and chapters of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tischrunde.i18n import Name
from tischrunde.rulebook.book.contents import Article, Book
from tischrunde.rulebook.files.names import fold
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.own_articles import ARTICLES, OWN_ARTICLES, OwnArticle

AnyArticle = Article | OwnArticle


@dataclass(frozen=True)
class Chapter:
    title: Name
    articles: dict[str, AnyArticle] = field(default_factory=dict)
    """By their keys, as in `all_articles`. The group's own come last."""


def own_articles(tables: BaseTables) -> dict[str, OwnArticle]:
    """Those that stand in the book, by their paths, such as "articles.duels"."""
    rows = ((f"{ARTICLES}.{key}", row) for key, row in tables.articles.items())
    return {path: row for path, row in rows if tables.is_listed(path) and not row.retired}


def all_articles(book: Book, tables: BaseTables) -> dict[str, AnyArticle]:
    """The book's articles by their keys, and the group's by their paths."""
    return {**book.articles, **own_articles(tables)}


def chapters(book: Book, tables: BaseTables) -> dict[str, Chapter]:
    """The book's chapters, and after them those that only the group's articles name."""
    found = {
        key: Chapter(title, {each: book.articles[each] for each in book.chapter(key)})
        for key, title in book.chapters.items()
    }
    for path, article in own_articles(tables).items():
        title = article.chapter or OWN_ARTICLES
        key = chapter_named(found, title) or f"{ARTICLES}.{title.de}"
        found.setdefault(key, Chapter(title)).articles[path] = article
    return found


def chapter_named(known: Mapping[str, Chapter], title: Name) -> str | None:
    """The key of the chapter that has this title in either language, however it is spelled."""
    wanted = _folded(title)
    return next((key for key, each in known.items() if wanted & _folded(each.title)), None)


def _folded(title: Name) -> set[str]:
    return {fold(each) or each for each in (title.de, title.en)}
