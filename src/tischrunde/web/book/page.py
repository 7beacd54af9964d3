"""The rule book as a page: a search, and the chapters, tables and abbreviations to leaf through."""

from collections.abc import Iterable
from functools import partial

from nicegui import ui

from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import fold
from tischrunde.rulebook.book.chapters import all_articles, chapters
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.tables.listing import listings
from tischrunde.web.book.rendering import (
    abbreviations_node,
    article_node,
    listing_node,
    question_node,
)
from tischrunde.web.kit import Button, Keyed, Node, StaticHtml, box, button, node
from tischrunde.web.kit.fields import SharedField
from tischrunde.web.session import PageSession

TABLES, ABBREVIATIONS = "tables", "abbreviations"


def book_part(session: PageSession) -> None:
    BookPage(session)


class BookPage:
    def __init__(self, session: PageSession) -> None:
        self._session, self._book, say = session, session.ruleset.book(), session.say
        self._tables = session.view.tables
        self._part, self._table = "", ""
        self._chips: dict[str, Button] = {}
        with box("book"):
            with box("book-contents", "nav", label=say(_("Rule book"))):
                label = say(_("Search the rule book"))
                self._words = SharedField(placeholder=label, on_change=self._show)
                self._words.props.update({"aria-label": label, "debounce": 250, "type": "search"})
                self._parts = Keyed(self._draw_part_chip, "book-parts")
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
        self._words.put("")
        self._show()

    def _draw_part_chip(self, chip: tuple[str, str]) -> ui.element:
        key, title = chip
        self._chips[key] = button(title, partial(self._open, key), "chip")
        return self._chips[key]

    def _draw_table_chip(self, chip: tuple[str, str, bool]) -> ui.element:
        name, title, pressed = chip
        return button(title, partial(self._open, TABLES, name), "chip", pressed=pressed)

    def _show(self) -> None:
        say, query = self._session.say, (self._words.value or "").strip()
        every = chapters(self._book, self._tables)
        parts: dict[str, Localizable] = {key: chapter.title for key, chapter in every.items()}
        parts |= {TABLES: _("Tables"), ABBREVIATIONS: _("Abbreviations")}
        if self._part not in parts:  # A chapter of the group's goes with its last article.
            self._part = next(iter(parts))
        self._parts.show({key: (key, say(title)) for key, title in parts.items()})
        for key in parts:
            self._chips[key].set_pressed(key == self._part and not query)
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
            shown = self._articles(every[self._part].articles if self._part in every else ())
        self._content.show(node("book-leaf", *shown, tag="div"))

    def _articles(self, keys: Iterable[str]) -> list[Node]:
        articles, say = all_articles(self._book, self._tables), self._session.say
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
