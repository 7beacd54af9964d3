"""The rule book as a page: a search, and the chapters, tables and abbreviations to leaf through."""

from functools import partial

from nicegui import ui

from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import fold
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.tables.listing import listings
from tischrunde.web.book.rendering import (
    abbreviations_node,
    article_node,
    listing_node,
    question_node,
)
from tischrunde.web.kit import Keyed, Node, StaticHtml, box, button, node
from tischrunde.web.session import PageSession

TABLES, ABBREVIATIONS = "tables", "abbreviations"


def book_part(session: PageSession) -> None:
    BookPage(session)


class BookPage:
    def __init__(self, session: PageSession) -> None:
        self._session, self._book, say = session, session.ruleset.book(), session.say
        self._tables = session.view.tables
        parts: dict[str, Localizable] = {
            **self._book.chapters,
            TABLES: _("Tables"),
            ABBREVIATIONS: _("Abbreviations"),
        }
        self._part, self._table = next(iter(parts)), ""
        with box("book"):
            with box("book-contents", "nav", label=say(_("Rule book"))):
                label = say(_("Search the rule book"))
                self._words = ui.input(placeholder=label, on_change=self._show)
                self._words.props.update({"aria-label": label, "debounce": 250, "type": "search"})
                with box("book-parts"):
                    self._chips = {
                        key: button(say(title), partial(self._open, key), "chip")
                        for key, title in parts.items()
                    }
            with box("book-reading"):
                self._choice = Keyed(self._draw_table_chip, "cluster book-tables")
                self._content = StaticHtml(node(""))
        self._show()
        session.on_change(self._follow_rule_changes)

    def _follow_rule_changes(self) -> None:
        if self._session.view.tables != self._tables:
            self._tables = self._session.view.tables
            self._show()

    def _open(self, part: str, table: str = "") -> None:
        self._part, self._table = part, table
        self._words.value = ""
        self._show()

    def _draw_table_chip(self, chip: tuple[str, str, bool]) -> ui.element:
        name, title, pressed = chip
        return button(title, partial(self._open, TABLES, name), "chip", pressed=pressed)

    def _show(self) -> None:
        say, query = self._session.say, (self._words.value or "").strip()
        for key, chip in self._chips.items():
            chip.set_pressed(key == self._part and not query)
        offered = listings(self._tables) if self._part == TABLES and not query else {}
        first_table = next((name for name, each in offered.items() if each.is_table), "")
        chosen = self._table if self._table in offered else first_table
        self._choice.show({n: (n, say(each.title), n == chosen) for n, each in offered.items()})
        if query:
            shown = self._found(query)
        elif offered:
            shown = [listing_node(offered[chosen], say, titled=True)]
        elif self._part == ABBREVIATIONS:
            shown = [abbreviations_node(self._book.abbreviations, say)]
        else:
            shown = self._articles(self._book.chapter(self._part))
        self._content.show(node("book-leaf", *shown, tag="div"))

    def _articles(self, keys: tuple[str, ...]) -> list[Node]:
        articles, say = self._book.articles, self._session.say
        return [
            article_node(articles[key], self._book, self._tables, say, titled=True) for key in keys
        ]

    def _found(self, query: str) -> list[Node]:
        say = self._session.say
        try:
            found = search(self._book, self._tables, query, say)
        except Refusal as refusal:
            return [node("muted", say(refusal), tag="p")]
        shorts = [abbreviations_node(found.abbreviations, say)] if found.abbreviations else []
        rules = [
            *self._articles(found.articles),
            *(question_node(gap, self._tables, say) for gap in found.gaps.values()),
            *(listing_node(listing, say, titled=True) for listing in found.tables.values()),
        ]
        return shorts + rules if fold(query) in map(fold, found.abbreviations) else rules + shorts
