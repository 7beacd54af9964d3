"""A list that follows the tables and shows one page, however long it is."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from nicegui import ui

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook import fold
from tischrunde.web.kit import box, button, text
from tischrunde.web.session import PageSession

T = TypeVar("T")
PAGE = 50


class Listing(Generic[T]):
    def __init__(
        self,
        session: PageSession,
        items: Callable[[], Sequence[T]],
        draw: Callable[[Sequence[T]], object],
        empty: Localizable,
        words: Callable[[T], str] | None = None,
    ) -> None:
        """With `words`, which gives an item's text, it can be searched."""
        self._session, self._items, self._draw = session, items, draw
        self._empty, self._words = empty, words
        self._tables, self._all = session.view.tables, items()
        self._wanted: list[str] = []
        if words:
            field = ui.input(session.say(_("Search"))).props("clearable debounce=200")
            field.on_value_change(lambda event: self._search(event.value or ""))
        self._list = box("rule-list")
        self._turn_to(0)
        session.on_change(self._follow)

    def _search(self, query: str) -> None:
        self._wanted = [fold(word) for word in query.split()]
        self._turn_to(0)

    def _follow(self) -> None:
        if self._session.view.tables != self._tables:
            self._tables, self._all = self._session.view.tables, self._items()
            self._turn_to(self._first)

    def _matches(self, item: T) -> bool:
        words = fold(self._words(item)) if self._words and self._wanted else ""
        return all(word in words for word in self._wanted)

    def _turn_to(self, first: int) -> None:
        say, found = self._session.say, list(filter(self._matches, self._all))
        self._first = first = first if first < len(found) else 0
        last = min(first + PAGE, len(found))
        with self._list.clear():
            if not found:
                missed = _("Nothing matches. Try fewer letters.")
                text(say(missed if self._all else self._empty), "card rule-empty")
            self._draw(found[first:last])
            if len(found) > PAGE:
                place = _("{first} to {last} of {all}", first=first + 1, last=last, all=len(found))
                with box("spread"):
                    back, on = say(_("Previous page")), say(_("Next page"))
                    button("‹", lambda: self._turn_to(first - PAGE), name=back, enabled=first > 0)
                    text(say(place), "muted")
                    button("›", lambda: self._turn_to(last), name=on, enabled=last < len(found))
