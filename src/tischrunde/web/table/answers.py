"""Shows a player the game master's answers to their petitions, once the page is visible."""

from nicegui import ui

from tischrunde.campaign.seats.petitions import Outcome
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.web.kit import toast
from tischrunde.web.session import PageSession

PAGE_VISIBLE = "page-in-sight"
# A locked phone can stay connected for a while, and would show the answer to nobody.
REPORT_WHEN_VISIBLE = f"""{{
    const report = () => emitEvent("{PAGE_VISIBLE}");
    if (document.hidden) document.addEventListener("visibilitychange", report, {{once: true}});
    else report();
}}"""
VERDICTS: dict[Outcome, Localizable] = {
    "allowed": _("The game master has allowed it."),
    "declined": _("The game master has said no."),
    "lapsed": _("Nothing came of it, because it is no longer possible as you asked for it."),
}


class PetitionAnswers:
    def __init__(self, session: PageSession) -> None:
        self._session, self._client = session, ui.context.client
        self._petitions = session.campaign.petitions
        ui.on(PAGE_VISIBLE, lambda: session.attempt(self._show))
        session.on_change(self._check)
        self._client.on_connect(self._check)

    def _check(self) -> None:
        seat = self._session.seat.id
        if seat in self._session.campaign.seats and self._petitions.has_answers(seat):
            _unawaited = self._client.run_javascript(REPORT_WHEN_VISIBLE)

    def _show(self) -> None:
        session = self._session
        for answer in self._petitions.take_answers(session.seat.id):
            allowed = answer.outcome == "allowed"
            message = Joined((answer.wish, VERDICTS[answer.outcome]), ". ")
            toast(session.say(message), bad=not allowed)
            if (then := session.once_allowed.pop(answer.petition or "", None)) and allowed:
                then()
