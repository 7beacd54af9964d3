"""What a link into the rule book opens: a dialog over whatever the reader was doing."""

from collections.abc import Collection
from contextlib import suppress

from tischrunde.i18n import Language, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book.articles import articles_showing, label_at
from tischrunde.rulebook.book.chapters import AnyArticle
from tischrunde.rulebook.book.contents import Book
from tischrunde.rulebook.tables.listing import listings, listings_at, traits_listed
from tischrunde.rulebook.tables.secrets import row_path
from tischrunde.web.book.links import ARTICLES, QUESTION, REASON, TABLE, VALUES
from tischrunde.web.book.rendering import article_node, listing_node, question_node
from tischrunde.web.kit import Dialog, Node, StaticHtml, node
from tischrunde.web.marks import open_reasons, reasons_for


def open_link(link: str, book: Book, tables: BaseTables, say: Language) -> None:
    """Opens a link's dialog. Links come from the browser, so an unknown one opens nothing."""
    kind, _gap, target = link.partition(" ")
    keys = dict.fromkeys(target.split())
    if kind == ARTICLES and (articles := [book.articles[k] for k in keys if k in book.articles]):
        drawn = (article_node(a, book, tables, say, titled=a is not articles[0]) for a in articles)
        with Dialog(say(articles[0].title), say):
            StaticHtml(node("book-opened", *drawn, tag="div"))
    elif kind == TABLE and (listing := listings(tables).get(target)):
        with Dialog(say(listing.title), say, wide=True):
            StaticHtml(node("book-opened", listing_node(listing, say, titled=False), tag="div"))
    elif kind == VALUES and (shown := _what_holds(keys, book, tables, say)):
        with Dialog(say(_("What holds now")), say, wide=True):
            StaticHtml(node("book-opened", *shown, tag="div"))
    elif kind == QUESTION and (question := book.questions.get(target)):
        with Dialog(say(_("Not from the rule text")), say):
            StaticHtml(
                node("book-opened", question_node(question, tables.built_in(), say), tag="div")
            )
    elif kind == REASON:
        with suppress(LookupError):
            open_reasons(reasons_for(tables, {target: label_at(tables, target)}), say)


def _what_holds(
    paths: Collection[str], book: Book, tables: BaseTables, say: Language
) -> list[Node]:
    """The rows, switches and articles that these paths lead into, and the articles on them."""
    with_traits = (*paths, *traits_listed(listings_at(tables, paths)))
    shown = [listing_node(each, say, titled=True) for each in listings_at(tables, with_traits)]
    keys = articles_showing(book, tables, paths) if shown else ()
    articles: list[AnyArticle] = [book.articles[key] for key in keys]
    rows = set(map(row_path, paths))
    articles += (row for key, row in tables.articles.items() if f"articles.{key}" in rows)
    return shown + [article_node(each, book, tables, say, titled=True) for each in articles]
