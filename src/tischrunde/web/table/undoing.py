"""Taking things back: a player's own slip, and the game master's way back through the log."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from tischrunde.campaign import Entry
from tischrunde.campaign.commits import Commit
from tischrunde.dice import Throw
from tischrunde.web.form import Form
from tischrunde.web.kit import Dialog, box, button, icon_button, text
from tischrunde.web.sitting import Sitting
from tischrunde.web.table.dropped import dropped, summary
from tischrunde.web.tools import Tool
from tischrunde.wording import Joined, Refusal, Wordable, _

MOST_LISTED = 100


def undo_buttons(sitting: Sitting) -> None:
    say, campaign, seat = sitting.say, sitting.campaign, sitting.seat.id
    master = sitting.seat.is_game_master
    take_back = (
        partial(sitting.attempt, partial(campaign.undo, seat))
        if master
        else partial(_mend, sitting)
    )
    with button("", take_back, "chip", classes="undo", name=say(_("Take back"))) as undo:
        text("undo", "material-icons", "span")
        text(say(_("Take back")), "desktop-only", "span")
    bring_back = partial(sitting.attempt, partial(campaign.redo, seat))
    redo = icon_button("redo", say(_("Bring back")), bring_back, "chip", "redo") if master else None

    def show() -> None:
        if redo:
            undo.enable(campaign.undo_target is not None)
            redo.enable(campaign.can_redo)
        else:
            undo.set_visibility(bool(campaign.last_move(seat) or campaign.last_throw(seat)))

    show()
    sitting.on_change(show)


def _history(sitting: Sitting) -> Iterator[Entry]:
    """Without chat and handouts, which no undo touches."""
    return (entry for entry in sitting.campaign.chronicle(sitting.seat.id) if entry.post is None)


def _title(entry: Entry) -> Wordable:
    return summary(entry.lines[0])


def _told(sitting: Sitting, commit: Commit) -> Wordable | None:
    """From the seat's own log, so that a label gives nothing away."""
    entries = takewhile(lambda entry: entry.commit >= commit.id, _history(sitting))
    own = [entry for entry in entries if entry.commit == commit.id]
    return _title(own[-1]) if own else None


def _mend(sitting: Sitting) -> None:
    say, campaign, seat = sitting.say, sitting.campaign, sitting.seat.id
    move, throw = campaign.last_move(seat), campaign.last_throw(seat)
    if move is None or (throw and throw.id > move.id):
        return correct_dialog(sitting)

    def take_back() -> None:
        if dialog.is_open and sitting.attempt(partial(campaign.take_back, seat, move.id)):
            dialog.close()

    def correct() -> None:
        dialog.close()
        correct_dialog(sitting)

    with Dialog(say(_("Take back")), say) as dialog:
        text(say(_told(sitting, move) or _("Your last move")))
        text(say(_("What the others have done since stays.")), "muted")
    with dialog.footer:
        if throw:
            button(say(_("Correct a throw")), correct)
        button(say(_("Take it back")), take_back, "primary")
    return None


def correct_dialog(sitting: Sitting) -> None:
    campaign, seat = sitting.campaign, sitting.seat.id
    slip = campaign.last_throw(seat)
    if slip is None:
        return sitting.refuse(Refusal("no-throw", "No real dice have been entered lately."))
    thrown = slip.steps[0].answer
    assert isinstance(thrown, Throw)
    form = Form(sitting, _("Correct a throw"))
    form.note(Joined((_("Entered: {total}", total=thrown.shown), _told(sitting, slip)), " · "))
    shown = form.typed_whole(_("What the dice really showed"), thrown.shown)
    form.submit(_("Correct it"), lambda: campaign.correct(seat, slip.id, shown()))
    return None


def rewind_dialog(sitting: Sitting, entry: Entry) -> None:
    """Lists what would be lost before anything is."""
    say, campaign, seat = sitting.say, sitting.campaign, sitting.seat.id
    head = campaign.history.head.id
    lost = list(islice(dropped(campaign, entry.commit, say), MOST_LISTED + 1))

    def rewind() -> None:
        dialog.close()
        if campaign.history.head.id == head:
            sitting.attempt(partial(campaign.rewind_before, seat, entry.commit))
        else:  # Somebody has acted meanwhile, so the list is out of date.
            rewind_dialog(sitting, entry)

    with Dialog(say(_("Go back to before this")), say) as dialog:
        text(say(_title(entry)), "heading")
        text(
            say(
                _(
                    "All of this is dropped, for everyone. "
                    "“Bring back” restores it until play goes on."
                )
            )
        )
        with box("card stack lost"):
            for later in lost[:MOST_LISTED]:
                text(later, "muted")
            if len(lost) > MOST_LISTED:
                text(say(_("… and everything between these and the chosen line")), "muted")
    with dialog.footer:
        button(say(_("Leave it")), dialog.close)
        button(say(_("Go back")), rewind, "primary")


CORRECT = Tool(_("Correct a throw"), "casino", correct_dialog)
