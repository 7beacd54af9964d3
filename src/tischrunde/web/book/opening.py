"""What a link into the rule book opens: a dialog over whatever the reader was doing."""

from contextlib import suppress

from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book import Book
from tischrunde.rulebook.listing import listings
from tischrunde.rulebook.reading import label_at
from tischrunde.web.book.drawing import article_node, listing_node
from tischrunde.web.book.links import ARTICLES, REASON, TABLE
from tischrunde.web.kit import Dialog, Still, node
from tischrunde.web.marks import explain, reasons
from tischrunde.wording import Language


def open_link(link: str, book: Book, tables: BaseTables, say: Language) -> None:
    """A link comes from the browser, so one that leads nowhere opens nothing."""
    kind, _gap, target = link.partition(" ")
    keys = dict.fromkeys(target.split())
    if kind == ARTICLES and (articles := [book.articles[k] for k in keys if k in book.articles]):
        drawn = (article_node(a, tables, say, titled=a is not articles[0]) for a in articles)
        with Dialog(say(articles[0].title), say):
            Still(node("book-opened", *drawn, tag="div"))
    elif kind == TABLE and (listing := listings(tables).get(target)):
        with Dialog(say(listing.title), say, wide=True):
            Still(node("book-opened", listing_node(listing, say, titled=False), tag="div"))
    elif kind == REASON:
        with suppress(LookupError):
            explain(reasons(tables, {target: label_at(tables, target)}), say)
