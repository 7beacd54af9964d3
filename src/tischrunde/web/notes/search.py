"""The game master's one search through notes, scenes, people, things, tables and handouts."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from tischrunde.i18n import _
from tischrunde.web.chronicle.handouts import HandoutEditor
from tischrunde.web.drafts import TYPING_PAUSE_MS
from tischrunde.web.kit import (
    Button,
    Dialog,
    Keyed,
    StaticHtml,
    button,
    markdown_node,
    node,
    stylesheet,
    text,
)
from tischrunde.web.notes.box import STYLE, note_box
from tischrunde.web.notes.hits import Hit, Source, find, sources
from tischrunde.web.notes.tables import edit_table
from tischrunde.web.session import PageSession

MAX_HITS = 40
MAX_QUERY_LENGTH = 200

Details = Callable[[PageSession, str, Callable[[], object]], object]
"""Draws the note and the buttons of a scene, figure or object. Each button first calls back."""


class SearchDialog:
    """A hit opens above it, and shows the players nothing."""

    def __init__(self, details: Details, session: PageSession) -> None:
        self._session, self._details, say = session, details, session.say
        stylesheet(STYLE)
        with Dialog(say(_("Search")), say) as self._dialog:
            label = say(_("Notes, scenes, people, things, tables, handouts"))
            self._field = ui.input(placeholder=label, on_change=self._show)
            self._field.props.update(
                {"aria-label": label, "autofocus": True, "debounce": TYPING_PAUSE_MS}
            )
            self._field.props["maxlength"] = MAX_QUERY_LENGTH
            self._field.on("input", js_handler="event => event.stopPropagation()")
            self._list: Keyed[Hit] = Keyed(self._draw, "note-hits")
            self._remark = text("", "muted")
            session.watch(self._show)
        self._dialog.body.classes("note-search")

    def _show(self) -> None:
        session, query = self._session, str(self._field.value or "")[:MAX_QUERY_LENGTH]
        among = sources(session.view, session.campaign.journal.handouts(session.seat.id))
        hits = find(among, query, session.say, MAX_HITS + 1)
        self._list.show({(hit.source.kind, hit.source.key): hit for hit in hits[:MAX_HITS]})
        if len(hits) > MAX_HITS:
            remark = _("There is more. Type another word to narrow it down.")
        elif query.strip():
            remark = _("Nothing holds all of that. Try fewer or other words.")
        else:
            remark = _("Type a word. Your notes are listed here too, once you have written some.")
        self._remark.set_text(session.say(remark))
        self._remark.set_visibility(not 0 < len(hits) <= MAX_HITS)

    def _draw(self, hit: Hit) -> Button:
        say, source = self._session.say, hit.source
        passage = (node("", words, tag="mark") if found else words for words, found in hit.passage)
        head = node("spread", node("heading", say(source.title)), node("muted", say(source.place)))
        face = node("", head, node("note-passage", *passage))
        return button(face, partial(self._open, source), classes="note-hit")

    def _open(self, source: Source) -> None:
        session, say = self._session, self._session.say
        if source.kind == "table":
            edit_table(session, source.key)
        elif source.kind == "handout":
            for handout in session.campaign.journal.handouts(session.seat.id):
                if str(handout.id) == source.key:
                    HandoutEditor(session, handout)
        else:
            with Dialog(say(source.title), say) as dialog:
                text(say(source.place), "muted")
                prepared = source.kind == "scene" and source.key != session.view.shown
                told_in_details = prepared or source.kind == "object"
                for words in () if told_in_details else filter(None, source.texts[1:]):
                    StaticHtml(markdown_node(say(words)))
                if source.kind in ("scene", "figure", "object"):
                    self._details(
                        session, source.key, partial(dialog.close_and, self._dialog.close)
                    )
                else:
                    note_box(session, source.key)
