"""The buttons that take things back: the newest action, or a player's own slip."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from tischrunde.campaign import Entry
from tischrunde.campaign.history.commits import Commit
from tischrunde.i18n import Localizable, _
from tischrunde.web.kit import Dialog, button, icon_button, text
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.correction_dialog import correct_dialog
from tischrunde.web.table.history.dropped import summary


def undo_buttons(session: PageSession) -> None:
    say, campaign, seat = session.say, session.campaign, session.seat.id
    master = session.seat.is_game_master
    take_back = (
        partial(session.attempt, partial(campaign.undo, seat))
        if master
        else partial(_mend, session)
    )
    with button("", take_back, "chip", classes="undo", name=say(_("Take back"))) as undo:
        text("undo", "material-icons", "span")
        text(say(_("Take back")), "desktop-only", "span")
    bring_back = partial(session.attempt, partial(campaign.redo, seat))
    redo = icon_button("redo", say(_("Bring back")), bring_back, "chip", "redo") if master else None

    def show() -> None:
        if redo:
            undo.enable(campaign.undo_target is not None)
            redo.enable(campaign.can_redo)
        else:
            undo.set_visibility(bool(campaign.last_move(seat) or campaign.last_throw(seat)))

    show()
    session.on_change(show)


def _history(session: PageSession) -> Iterator[Entry]:
    """Without chat and handouts, which no undo touches."""
    return (entry for entry in session.campaign.chronicle(session.seat.id) if entry.post is None)


def _told(session: PageSession, commit: Commit) -> Localizable | None:
    """From the seat's own log, so that a label gives nothing away."""
    entries = takewhile(lambda entry: entry.commit >= commit.id, _history(session))
    own = [entry for entry in entries if entry.commit == commit.id]
    return summary(own[-1].lines[0]) if own else None


def _mend(session: PageSession) -> None:
    say, campaign, seat = session.say, session.campaign, session.seat.id
    move, throw = campaign.last_move(seat), campaign.last_throw(seat)
    if move is None or (throw and throw.id > move.id):
        return correct_dialog(session)

    def take_back() -> None:
        if dialog.is_open and session.attempt(partial(campaign.take_back, seat, move.id)):
            dialog.close()

    def correct() -> None:
        dialog.close()
        correct_dialog(session)

    with Dialog(say(_("Take back")), say) as dialog:
        text(say(_told(session, move) or _("Your last move")))
        text(say(_("What the others have done since stays.")), "muted")
    with dialog.footer:
        if throw:
            button(say(_("Correct a throw")), correct)
        button(say(_("Take it back")), take_back, "primary")
    return None
