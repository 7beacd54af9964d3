"""Asks the game master about the players' petitions, proposals and lost seats, on any tab."""

from functools import partial
from typing import TypeAlias

from nicegui import ui

from tischrunde.campaign.seats.petitions import Petition
from tischrunde.i18n import Joined, _
from tischrunde.web.kit import Dialog, Panel, button, heading, text
from tischrunde.web.presence import POLL_SECONDS
from tischrunde.web.questions import Question
from tischrunde.web.screens import screens_of
from tischrunde.web.seats.reclaims import reclaim_questions
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.rewind import unresumed_actions

Details: TypeAlias = tuple[tuple[str, str], ...]
"""The lines below a question's wish, each with its classes."""


class Approvals:
    """Shows one question at a time. A strip recalls those that are closed while a player waits."""

    def __init__(self, session: PageSession) -> None:
        self._session, self._client = session, ui.context.client
        self._petitions = session.campaign.petitions
        self._shown: tuple[str, Dialog, Panel[Details]] | None = None
        self._dismissed: set[str] = set()
        self._reminder = Panel(self._draw_reminder, "banner open-questions")
        session.watch(self._show)

    def _show(self) -> None:
        session = self._session
        petitions = map(self._question, self._petitions.waiting(session.seat.id))
        proposals = screens_of(session).proposals(session)
        asked = (*unresumed_actions(session), *petitions, *reclaim_questions(session), *proposals)
        questions = {question.key: question for question in asked}
        if self._shown:
            key, dialog, details = self._shown
            if key in questions and dialog.is_open:
                details.show(self._details(questions[key]))
            else:
                self._shown = None
                self._dismissed.add(key)
                dialog.close()
        self._dismissed &= questions.keys()
        question = next((q for key, q in questions.items() if key not in self._dismissed), None)
        if question and not self._shown:
            with self._client:
                self._shown = (question.key, *self._draw(question))
        put_off = [q.title for key, q in questions.items() if q.awaited and key in self._dismissed]
        self._reminder.show((session.say(put_off[0]), len(put_off)) if put_off else None)

    def _draw_reminder(self, put_off: tuple[str, int]) -> None:
        say, (first, count) = self._session.say, put_off
        more = _("(waiting in all: {count})", count=count) if count > 1 else None
        text(say(Joined((first, more), " ")))
        button(say(_("Review")), self._ask_again, "primary")

    def _ask_again(self) -> None:
        self._dismissed.clear()
        self._show()

    def _question(self, petition: Petition) -> Question:
        def settle(allowed: bool) -> None:
            seat = self._session.seat.id
            self._session.attempt(lambda: self._petitions.settle(seat, petition, allowed=allowed))

        return Question(
            key=petition.id,
            title=_("{name} asks for an exception", name=petition.name),
            wish=petition.wish,
            detail=_("The rules say no: {reason}", reason=petition.refusal),
            no=(_("Leave it"), partial(settle, False)),
            yes=(_("Do it anyway"), partial(settle, True)),
        )

    def _details(self, question: Question) -> Details:
        lines = (question.warning, "tone-bad"), (question.detail, "muted")
        return tuple((self._session.say(words), classes) for words, classes in lines if words)

    def _draw(self, question: Question) -> tuple[Dialog, Panel[Details]]:
        say = self._session.say
        with Dialog(say(question.title), say) as dialog:
            dialog.make_persistent()
            dialog.on_closed(self._show)
            heading(say(question.wish), 3)
            details: Panel[Details] = Panel(lambda lines: [text(*line) for line in lines], "stack")
            details.show(self._details(question))
            ui.timer(POLL_SECONDS, self._show)  # The details may say who is connected.
        with dialog.footer:
            button(say(question.no[0]), partial(dialog.answer, question.no[1]))
            button(say(question.yes[0]), partial(dialog.answer, question.yes[1]), "primary")
        return dialog, details
