"""The box that shows a note and edits it in place."""

import json
from functools import lru_cache
from pathlib import Path

from nicegui import ui
from nicegui.element import Element
from nicegui.events import GenericEventArguments

from tischrunde.campaign.journal.text_merge import merge_edits
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH, SetNote, subjects
from tischrunde.web.kit import Dialog, Node, markdown_node, node, stylesheet, text
from tischrunde.web.notes.rolls import Rolls
from tischrunde.web.notes.vocabulary import Vocabulary
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("notes.css")
WORDS = {
    "title": _("Only for you"),
    "write": _("Write a note"),
    "edit": _("Edit the note"),
    "done": _("Done"),
    "hint": _("**bold**, *italic*, - lists. Dice, checks and random tables can be tapped."),
    "unsaved": _("Not saved yet. This device keeps it, and sends it once the table is back."),
}


def note_box(session: PageSession, about: str) -> None:
    """Draw the note on a scene, figure, thing or row, and keep it current. Players get nothing."""
    if session.seat.is_game_master:
        stylesheet(STYLE)
        NoteBox(session, about)


class NoteBox(Element, component="note_box.js"):
    def __init__(self, session: PageSession, about: str) -> None:
        super().__init__()
        self._session, self._about = session, about
        self._shown: tuple[str, Vocabulary | None] | None = None
        self._props.update(
            about=about,
            seat=session.seat.id,
            inbox=_Inbox.of(session).id,
            words={key: session.say(words) for key, words in WORDS.items()},
        )
        with self:
            self._rolls = Rolls(session)
            self._html = self._rolls.tappable(node(""))
            self._html.move(self, 0)
            session.watch(self._show)

    def _show(self) -> None:
        note = self._session.say(self._session.view.notes.get(self._about, ""))
        vocabulary = Vocabulary.of(self._session) if note else None
        if (note, vocabulary) != self._shown:
            self._shown, self._props["saved"] = (note, vocabulary), note
            self._html.show(_note_node(note, vocabulary))


@lru_cache(maxsize=256)
def _note_node(note: str, vocabulary: Vocabulary | None) -> Node:
    """Cached, since a fight draws a figure's note anew each time that its turn comes."""
    return markdown_node(note, vocabulary.mark if vocabulary else None)


class _Inbox(Element):
    """Takes a page's edits. It outlasts the boxes, which send theirs as they leave the screen."""

    @classmethod
    def of(cls, session: PageSession) -> "_Inbox":
        client = ui.context.client
        if "note inbox" not in client.storage:
            with client:
                client.storage["note inbox"] = cls(session)
        inbox: _Inbox = client.storage["note inbox"]
        return inbox

    def __init__(self, session: PageSession) -> None:
        super().__init__()
        self._session = session
        self.classes("hidden").on("edited", self._receive, ["detail"])

    def _receive(self, edited: GenericEventArguments) -> None:
        match edited.args:
            case {"detail": {"about": str(about), "base": str(base), "text": str(typed)}}:
                try:
                    self._save(about, base, typed)
                    reason = ""
                except Refusal as refusal:
                    self._session.refuse(refusal)
                    reason = self._session.say(refusal)
                answer = json.dumps([about, typed, reason])
                _unawaited = self.client.run_javascript(f"noteAnswered(...{answer})")

    def _save(self, about: str, base: str, typed: str) -> None:
        session, say = self._session, self._session.say
        world = session.campaign.view(session.seat.id)
        if about not in dict(subjects(world)):
            with self.client, Dialog(say(_("The note could not be saved")), say) as dialog:
                dialog.make_persistent()
                text(say(_("What it was about is gone. Copy what you still need.")), "muted")
                text(typed, "note-rescued")
            return
        check_length(MAX_NOTE_LENGTH, typed)
        stored = say(world.notes.get(about, ""))
        if (merged := merge_edits(base[:MAX_NOTE_LENGTH], typed, stored)) != stored:
            session.campaign.submit(session.seat.id, SetNote(about, merged))
