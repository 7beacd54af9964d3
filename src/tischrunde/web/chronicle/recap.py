"""The story so far, to read and to download."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from nicegui import background_tasks, ui

from tischrunde.campaign.chronicle.markdown import long_date
from tischrunde.campaign.recap.markdown import as_markdown
from tischrunde.campaign.recap.story import Passage, Story
from tischrunde.i18n import Language, Name, Refusal, _
from tischrunde.web.kit import (
    Keyed,
    Node,
    StaticHtml,
    Switch,
    box,
    button,
    markdown_node,
    markdown_words,
    node,
    send_file,
    text,
)
from tischrunde.web.session import PageSession

PAGE_SIZE = 150
SECONDS_BETWEEN_UPDATES = 1
WHOLE_CAMPAIGN = "all"


class RecapPage:
    def __init__(self, session: PageSession) -> None:
        self._session, say = session, session.say
        self._length, self._shared = PAGE_SIZE, False
        self._story: Story | None = None
        self._reading: asyncio.Task[None] | None = None
        self._stale = False
        evenings = session.campaign.log.evenings(session.seat.id)
        spans = {day.isoformat(): long_date(day, say) for day in evenings}
        spans[WHOLE_CAMPAIGN] = say(_("The whole campaign"))
        with box("recap-tools"):
            self._span = ui.select(spans, label=say(_("The story so far")), value=next(iter(spans)))
            self._span.on_value_change(self._start_over)
            self._download = button(say(_("Save as Markdown")), self._save, "chip")
            if session.seat.is_game_master:
                Switch(say(_("Only what all players know")), self._shared, self._share)
        self._status = text("", "muted")
        self._status.props["aria-live"] = "polite"
        self._rows = Keyed[Node](StaticHtml, "recap-pages")
        self._more = button(say(_("Read on")), self._show_more, "chip")
        self._start_over()
        session.on_change(self._refresh)

    def _share(self, shared: bool) -> None:
        self._shared = shared
        self._start_over()

    def _start_over(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._story, self._reading, self._length = None, None, PAGE_SIZE
        self._show()
        self._refresh()

    def _refresh(self) -> None:
        self._stale = True
        if self._reading is None or self._reading.done():
            self._reading = background_tasks.create(self._read(), name="recap")

    async def _read(self) -> None:
        recap, seat, span = self._session.campaign.recap, self._session.seat.id, self._span.value
        evening = None if span == WHOLE_CAMPAIGN else date.fromisoformat(span)
        with suppress(Refusal):  # The seat was withdrawn or the campaign restored: the page ends.
            while self._stale and not self._rows.is_deleted:
                if self._story:
                    await asyncio.sleep(SECONDS_BETWEEN_UPDATES)
                self._stale = False
                self._story = await recap.story_during_play(seat, evening, shared=self._shared)
                if not self._rows.is_deleted:
                    self._show()

    def _show_more(self) -> None:
        self._length += PAGE_SIZE
        self._show()

    def _show(self) -> None:
        story, say = self._story, self._session.say
        parts = list(_parts(story)) if story else []
        empty = _("Nothing to tell yet. Scenes, talk, finds and fights will gather here.")
        self._status.set_text("" if parts else say(empty if story else _("Looking back …")))
        self._status.set_visibility(not parts)
        self._rows.show({n: _node(part, say) for n, part in enumerate(parts[: self._length])})
        self._more.set_visibility(len(parts) > self._length)
        self._download.enable(bool(parts))

    def _save(self) -> None:
        if story := self._story:
            name = f"tischrunde-story-{self._span.value}.md"
            content = as_markdown(story, self._session.say, markdown_words)
            send_file(content, name, "text/markdown")


def _parts(story: Story) -> Iterator[Name | Passage]:
    for chapter in story.chapters:
        if chapter.title:
            yield chapter.title
        yield from chapter.passages


def _node(part: Name | Passage, say: Language) -> Node:
    if isinstance(part, Name):
        return node("heading", say(part), tag="h3")
    words = say(part.text)
    lead = node("", f"{say(part.lead)}: ", tag="b") if part.lead else None
    body = markdown_node(words) if part.is_markdown else words
    return node(f"recap-passage recap-{part.kind}", lead, body, tag="div")
