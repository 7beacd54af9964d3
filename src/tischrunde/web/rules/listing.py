"""A paged, searchable list that is redrawn when the tables change."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Generic, TypeVar

from nicegui import ui

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook import fold
from tischrunde.web.kit import box, button, heading, text
from tischrunde.web.session import PageSession

T = TypeVar("T")
PAGE_SIZE = 50


class Listing(Generic[T]):
    def __init__(
        self,
        session: PageSession,
        items: Callable[[], Sequence[T]],
        draw: Callable[[T], object],
        empty: Localizable,
        words: Callable[[T], str] | None = None,
        topic: Callable[[T], str] | None = None,
    ) -> None:
        """`words` gives an item's text for the search, and `topic` the heading above it."""
        self._session, self._items, self._draw = session, items, draw
        self._empty, self._words, self._topic = empty, words, topic
        self._tables, self._all = session.view.tables, items()
        self._query: list[str] = []
        if words:
            field = ui.input(session.say(_("Search"))).props("clearable debounce=200")
            field.on_value_change(lambda event: self._search(event.value or ""))
        self._list = box("rule-list")
        self._show_page(0)
        session.on_change(self._follow)

    def _search(self, query: str) -> None:
        self._query = [fold(word) for word in query.split()]
        self._show_page(0)

    def _follow(self) -> None:
        if self._session.view.tables != self._tables:
            self._tables, self._all = self._session.view.tables, self._items()
            self._show_page(self._first)

    def _matches(self, item: T) -> bool:
        words = fold(self._words(item)) if self._words and self._query else ""
        return all(word in words for word in self._query)

    def _show_page(self, first: int) -> None:
        say, found = self._session.say, list(filter(self._matches, self._all))
        self._first = first = first if first < len(found) else 0
        last = min(first + PAGE_SIZE, len(found))
        with self._list.clear():
            if not found:
                missed = _("Nothing matches. Try fewer letters.")
                text(say(missed if self._all else self._empty), "card rule-empty")
            for topic, items in groupby(found[first:last], self._topic or (lambda _item: "")):
                if topic:
                    heading(topic, 3)
                for item in items:
                    self._draw(item)
            if len(found) > PAGE_SIZE:
                place = _("{first} to {last} of {all}", first=first + 1, last=last, all=len(found))
                with box("spread"):
                    back, on = say(_("Previous page")), say(_("Next page"))
                    previous = partial(self._show_page, first - PAGE_SIZE)
                    button("‹", previous, name=back, enabled=first > 0)
                    text(say(place), "muted")
                    button("›", partial(self._show_page, last), name=on, enabled=last < len(found))
