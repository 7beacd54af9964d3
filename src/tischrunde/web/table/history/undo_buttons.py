"""The undo and redo buttons: for the newest action, or for a player's own move or throw."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from tischrunde.campaign.history.commits import Commit
from tischrunde.i18n import Localizable, _
from tischrunde.web.kit import Button, Dialog, button, icon_button, text
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.correction_dialog import correct_dialog
from tischrunde.web.table.history.dropped import describe_writing, summary


def header_button(icon: str, label: str, on_click: Callable[[], object]) -> Button:
    """A button with an icon, and on a wide screen also with its label."""
    with button("", on_click, "chip", classes="undo", name=label) as made:
        text(icon, "material-icons", "span")
        text(label, "desktop-only", "span")
    return made


def undo_buttons(session: PageSession) -> None:
    say, campaign, seat = session.say, session.campaign, session.seat.id
    master, corrections = session.seat.is_game_master, campaign.corrections
    own = partial(_open_player_undo, session)
    take_back = partial(session.attempt, _undo, session) if master else own
    undo = header_button("undo", say(_("Take back")), take_back)
    bring_back = partial(session.attempt, campaign.redo, seat)
    redo = icon_button("redo", say(_("Bring back")), bring_back, "chip", "redo") if master else None

    def show() -> None:
        if redo:
            undo.enable(campaign.rewinder.undo_target is not None)
            redo.enable(campaign.rewinder.can_redo)
        else:
            undo.set_visibility(bool(corrections.last_move(seat) or corrections.last_throw(seat)))

    session.watch(show)


def _undo(session: PageSession) -> None:
    """The game master's undo. It never drops a note or a random table without asking."""
    say, rewinder, seat = session.say, session.campaign.rewinder, session.seat.id
    writing = rewinder.newest_writing
    if writing is None:
        rewinder.undo(seat)
        return
    if writing.redo:  # It has just been kept through an undo.
        rewinder.undo_past_writing(seat)
        return

    def answer(undo: Callable[[str], None]) -> None:
        if rewinder.newest_writing == writing:
            dialog.answer(partial(session.attempt, undo, seat))
        else:  # Somebody has acted meanwhile.
            dialog.close()

    with Dialog(say(_("Take back")), say) as dialog:
        text(say(describe_writing(writing, session.view)), "heading")
        text(say(_("That was the last change. You can keep it, and take back what came before.")))
    with dialog.footer:
        button(say(_("Take back the text")), partial(answer, rewinder.undo))
        button(
            say(_("Take back what came before")),
            partial(answer, rewinder.undo_past_writing),
            "primary",
        )


def _summary_of(session: PageSession, commit: Commit) -> Localizable | None:
    """A commit's summary, from the seat's own log so that it gives nothing away."""
    log = (entry for entry in session.campaign.chronicle(session.seat.id) if entry.post is None)
    entries = takewhile(lambda entry: entry.commit >= commit.id, log)
    own = [entry for entry in entries if entry.commit == commit.id]
    return summary(own[-1].lines[0]) if own else None


def _open_player_undo(session: PageSession) -> None:
    say, corrections, seat = session.say, session.campaign.corrections, session.seat.id
    move, throw = corrections.last_move(seat), corrections.last_throw(seat)
    if move is None or (throw and throw.id > move.id):
        correct_dialog(session)
        return

    def take_back() -> None:
        if dialog.is_open and session.attempt(corrections.take_back, seat, move.id):
            dialog.close()

    with Dialog(say(_("Take back")), say) as dialog:
        text(say(_summary_of(session, move) or _("Your last move")))
        text(say(_("What the others have done since stays.")), "muted")
    with dialog.footer:
        if throw:
            button(say(_("Correct a throw")), lambda: dialog.close_and(correct_dialog, session))
        button(say(_("Take it back")), take_back, "primary")
