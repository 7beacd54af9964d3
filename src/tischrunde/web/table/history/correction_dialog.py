"""The dialog that corrects a mistyped throw."""

from functools import partial

from tischrunde.campaign.history.corrections import Correctable
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.web.form import Form
from tischrunde.web.kit import Button, button, heading, text
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.rewind import rewind_dialog
from tischrunde.web.tools import Tool


def correct_dialog(session: PageSession) -> None:
    try:
        CorrectionDialog(session, session.campaign.corrections.correctable(session.seat.id))
    except Refusal as refusal:
        session.refuse(refusal)


class CorrectionDialog:
    """Asks for the real total, and shows at all times which totals the later play still allows."""

    def __init__(self, session: PageSession, throw: Correctable) -> None:
        self._session, self._throw, say = session, throw, session.say
        self._head = session.campaign.history.head.id
        form = self._form = Form(session, _("Correct a throw"))
        whose = _("Thrown for {name}", name=throw.by) if throw.by else None
        with form.dialog:
            heading(say(throw.roll), 3)
            text(say(Joined((whose, _("Entered: {total}", total=throw.entered)), " · ")), "muted")
            self._limit = text("", "tone-bad")
            session.on_change(self._follow)
        with form.group() as self._field:
            shown = form.integer(_("What the dice really showed"), throw.entered)
        with form.dialog.footer:
            self._rewind: Button | None = None
            if session.seat.is_game_master:
                self._rewind = button(say(_("Go back to before this")), self._go_back)
        correct = partial(session.campaign.corrections.correct, session.seat.id, throw.commit)
        form.submit(_("Correct it"), lambda: correct(shown()))
        self._submit = form.dialog.footer.default_slot.children[-1]
        self._show(throw.totals)

    def _follow(self) -> None:
        campaign, seat = self._session.campaign, self._session.seat.id
        if self._form.dialog.is_open and self._head != campaign.history.head.id:
            self._head, last = campaign.history.head.id, campaign.corrections.last_throw(seat)
            same = last is not None and last.id == self._throw.commit
            self._show(campaign.corrections.correctable(seat).totals if same else ())

    def _show(self, totals: tuple[int, ...] | None) -> None:
        self._limit.set_visibility(totals is not None)
        self._limit.set_text("" if totals is None else self._session.say(self._limit_text(totals)))
        self._field.set_visibility(totals != ())
        self._submit.set_visibility(totals != ())
        if self._rewind:
            self._rewind.set_visibility(totals is not None)

    def _limit_text(self, totals: tuple[int, ...]) -> Localizable:
        if totals:
            why = _("Play has gone on, and only these totals still fit: {all}.", all=Joined(totals))
        else:
            why = _("Play has built on this throw, so it can no longer be corrected.")
        advice = None if self._rewind else _("The game master can go back to before it.")
        return Joined((why, advice), " ")

    def _go_back(self) -> None:
        self._form.dialog.close()
        rewind_dialog(self._session, self._throw.commit, self._throw.roll)


CORRECT = Tool(_("Correct a throw"), "casino", correct_dialog)
