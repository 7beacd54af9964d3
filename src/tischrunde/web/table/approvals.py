"""Asks the game master about the players' petitions and proposals, on whichever tab is open."""

from functools import partial

from nicegui import ui

from tischrunde.campaign.seats.petitions import Petition
from tischrunde.i18n import _
from tischrunde.web.kit import Dialog, button, heading, text
from tischrunde.web.questions import Question
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.rewind import unresumed_actions


class Approvals:
    """Shows one question at a time. One that is closed unanswered returns after a reload."""

    def __init__(self, session: PageSession) -> None:
        self._session, self._client = session, ui.context.client
        self._petitions = session.campaign.petitions
        self._shown: tuple[str, Dialog] | None = None
        self._dismissed: set[str] = set()
        session.watch(self._show)

    def _show(self) -> None:
        session = self._session
        petitions = map(self._question, self._petitions.waiting(session.seat.id))
        proposals = screens_of(session).proposals(session)
        questions = {
            question.key: question
            for question in (*unresumed_actions(session), *petitions, *proposals)
        }
        if self._shown:
            key, dialog = self._shown
            if key in questions and dialog.is_open:
                return
            self._dismissed.add(key)
            dialog.close()
        self._dismissed &= questions.keys()
        question = next((q for key, q in questions.items() if key not in self._dismissed), None)
        with self._client:
            self._shown = (question.key, self._draw(question)) if question else None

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

    def _draw(self, question: Question) -> Dialog:
        say = self._session.say
        with Dialog(say(question.title), say) as dialog:
            dialog.make_persistent()
            dialog.on_closed(self._show)
            heading(say(question.wish), 3)
            if question.detail:
                text(say(question.detail), "muted")
        with dialog.footer:
            button(say(question.no[0]), partial(dialog.answer, question.no[1]))
            button(say(question.yes[0]), partial(dialog.answer, question.yes[1]), "primary")
        return dialog
