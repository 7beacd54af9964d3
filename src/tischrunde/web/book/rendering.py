"""Articles, tables and abbreviations as static HTML."""

from collections.abc import Iterable, Mapping

from tischrunde.i18n import Language, Name, _
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.rulebook.book.articles import pieces
from tischrunde.rulebook.book.chapters import AnyArticle
from tischrunde.rulebook.book.contents import Book, Question
from tischrunde.rulebook.tables.listing import SENTENCE, Cell, Listing
from tischrunde.rulebook.tables.outline import sections
from tischrunde.rulebook.tables.own_articles import OwnArticle
from tischrunde.web.book.links import QUESTION, REASON, TABLE, VALUES, link_to
from tischrunde.web.kit import Node, markdown_node, node

MAX_NARROW_CELL_LENGTH = 32
"""A cell with more characters gets a wider column."""
MAX_ROWS = 300
"""The most rows of one table that are shown at once. The search finds the others."""


def article_node(
    article: AnyArticle, book: Book, tables: BaseTables, say: Language, *, titled: bool
) -> Node:
    if isinstance(article, OwnArticle):
        return own_article_node(article, say, titled=titled)
    parts: list[Node | str | None] = []
    for piece in pieces(article, tables, say):
        mark = _mark(piece.path, tables.layer(piece.path), say)
        if piece.question in book.questions:
            mark = _mark(piece.question, Layer.RULING, say, QUESTION)
        value = node("book-value", node("", piece.text, tag="b"), mark)
        parts += (value,) if piece.is_value else (piece.text, mark)
    labels = sections(type(tables))
    chips = [
        node("btn btn-chip", say(labels[name].label), tag="button", link=link_to(TABLE, [name]))
        for name in article.tables
    ]
    return node(
        "book-article",
        node("heading", say(article.title), tag="h3") if titled else None,
        node("book-text", *parts, tag="p"),
        node("cluster", *chips, tag="div") if chips else None,
        tag="article",
    )


def own_article_node(article: OwnArticle, say: Language, *, titled: bool) -> Node:
    head = node(
        "book-head",
        node("heading", say(article.name), tag="h3") if titled else None,
        node("book-badge", say(_("own article"))),
        node("book-badge book-secret", say(_("secret"))) if article.unknown else None,
        node("book-badge book-retired", say(_("retired"))) if article.retired else None,
        tag="div",
    )
    return node(
        "book-article book-own",
        head,
        node("book-text scrolls", markdown_node(say(article.text)), tag="div"),
        node("muted", say(article.note), tag="p") if article.note else None,
        tag="article",
    )


def question_node(question: Question, tables: BaseTables, say: Language) -> Node:
    return node(
        "book-article",
        node("heading", say(question.question), tag="h3"),
        node("book-text", say(question.outcome), tag="p"),
        node("muted", say(question.why(tables)), tag="p"),
        tag="article",
    )


def listing_node(listing: Listing, say: Language, *, titled: bool) -> Node:
    title = node("heading", say(listing.title), tag="h3") if titled else None
    if not listing.is_table:
        pairs = zip(listing.columns, listing.rows[0], strict=True)
        values = _pairs((say(column.label), _cell(cell, Layer.TEXT, say)) for column, cell in pairs)
        return node("book-article", title, values, tag="article")
    retired = node("eyebrow", say(_("Retired")), tag="h4") if listing.retired else None
    more = say(_("Not all rows fit here. The search finds the others."))
    return node(
        "book-article book-wide",
        title,
        _table(listing, listing.rows, say),
        retired,
        _table(listing, listing.retired, say),
        node("muted", more) if max(len(listing.rows), len(listing.retired)) > MAX_ROWS else None,
        tag="article",
    )


def abbreviations_node(abbreviations: Mapping[str, Name], say: Language) -> Node:
    title = node("heading", say(_("Abbreviations")), tag="h3")
    meanings = _pairs((short, node("", say(long))) for short, long in abbreviations.items())
    return node("book-article book-abbreviations", title, meanings, tag="article")


def _pairs(pairs: Iterable[tuple[str, Node]]) -> Node:
    rows = (node("", node("", a, tag="dt"), node("", b, tag="dd"), tag="div") for a, b in pairs)
    return node("book-pairs", *rows, tag="dl")


def _table(listing: Listing, rows: tuple[tuple[Cell, ...], ...], say: Language) -> Node | None:
    """A table whose cells carry their labels, which show where it is too narrow for columns."""
    labels = [say(column.label) for column in listing.columns]

    def line(name: Cell, *cells: Cell) -> Node:
        values = (
            node(
                "blank"
                if cell.blank
                else "book-long"
                if len(say(cell.text)) > MAX_NARROW_CELL_LENGTH
                else "",
                None if column is SENTENCE else node("book-label", say(column.label)),
                _cell(cell, name.layer, say),
                tag="td",
            )
            for column, cell in zip(listing.columns[1:], cells, strict=True)
        )
        return node("", node("", _cell(name, Layer.TEXT, say), tag="th"), *values, tag="tr")

    if not rows:
        return None
    head = node("", *(node("", label, tag="th") for label in labels), tag="tr")
    body = node("", *(line(*cells) for cells in rows[:MAX_ROWS]), tag="tbody")
    table = node("book-table", node("", head, tag="thead"), body, tag="table")
    return node("book-scroller scrolls", table, tag="div")


def _cell(cell: Cell, row_layer: Layer, say: Language) -> Node:
    """A cell's text, with a mark if its layer differs from its row's."""
    marked = cell.layer is not row_layer and (not cell.blank or cell.layer is Layer.HOUSE)
    link = link_to(VALUES, cell.traits)
    words = node("rule-link", say(cell.text), tag="a", link=link) if link else say(cell.text)
    return node("", words, _mark(cell.path, cell.layer, say) if marked else None)


def _mark(key: str, layer: Layer, say: Language, kind: str = REASON) -> Node | None:
    if layer is Layer.TEXT:
        return None
    link = link_to(kind, [key])
    return node(f"book-mark book-{layer.value}", tag="button", link=link, label=say(layer))
