"""The whole log, with its search."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from nicegui import background_tasks, ui

from tischrunde.campaign import Entry
from tischrunde.campaign.chronicle.search import Search
from tischrunde.i18n import Refusal, _
from tischrunde.web.chronicle.cards import card_of
from tischrunde.web.chronicle.remarks import Flags
from tischrunde.web.kit import Keyed, Node, StaticHtml, box, button, icon_button, text
from tischrunde.web.session import PageSession

PAGE_SIZE = 30
FIRST_COMMIT = 1
"""The first commit, before which there is nothing to go back to."""

Rewind: TypeAlias = Callable[[PageSession, Entry], None]


class FullLog:
    def __init__(self, session: PageSession, rewind: Rewind) -> None:
        self._session, self._rewind, say = session, rewind, session.say
        self._length = PAGE_SIZE
        self._search = Search(session.campaign, session.seat.id, "", say)
        self._searching: asyncio.Task[None] | None = None
        self._entries: dict[str, Entry] = {}
        self._flags = Flags.of(session)
        label = say(_("Search the chronicle"))
        self._query = ui.input(placeholder=label, on_change=self._start_search)
        self._query.props.update({"aria-label": label, "debounce": 250, "type": "search"})
        with box("log-scroller").props("tabindex=0"), box("log-page"):
            self._earlier = button(say(_("Show earlier")), self._show_more, "chip")
            self._status = text("", "muted")
            self._rows = Keyed(self._draw, "log-cards")
        self._status.props["aria-live"] = "polite"
        self._earlier.set_visibility(False)
        session.watch(self._refresh)

    def _start_search(self) -> None:
        session = self._session
        self._search = Search(
            session.campaign, session.seat.id, self._query.value or "", session.say
        )
        self._resize(PAGE_SIZE)

    def _show_more(self) -> None:
        self._resize(self._length + PAGE_SIZE)

    def _resize(self, length: int) -> None:
        self._length = length
        self._status.set_text(self._session.say(_("Searching …")))
        self._refresh()

    def _refresh(self) -> None:
        """Start the search unless it is running: a running one picks up changes by itself."""
        if self._searching is None or self._searching.done():
            self._searching = background_tasks.create(self._run_search())

    async def _run_search(self) -> None:
        with suppress(Refusal):  # The seat was withdrawn or the campaign restored: the page ends.
            while not self._rows.is_deleted:
                if not self._search.advance(self._length + 1):
                    self._show(self._search.found)
                    return
                await asyncio.sleep(0)

    def _show(self, found: list[Entry]) -> None:
        say, book = self._session.say, self._session.ruleset.book()
        self._earlier.set_visibility(len(found) > self._length)
        missed = self._query.value and not found
        self._status.set_text(say(_("Nothing found. Try fewer words.")) if missed else "")
        self._entries = {entry.id: entry for entry in reversed(found[: self._length])}
        cards = (card_of(e, say, book, self._flags.flag(e)) for e in self._entries.values())
        self._rows.show({row[0]: row for row in zip(self._entries, cards, strict=True)})

    def _draw(self, row: tuple[str, Node]) -> ui.element:
        session, entry = self._session, self._entries[row[0]]
        with box("chronicle-row") as made:
            StaticHtml(row[1])
            if session.seat.is_game_master and entry.post is None and entry.commit != FIRST_COMMIT:
                back = partial(self._rewind, session, entry)
                icon_button("history", session.say(_("Go back to here")), back, "bare")
        return made
