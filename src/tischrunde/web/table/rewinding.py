"""The game master's way back through the log."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
from typing import Any

from tischrunde.campaign import Entry
from tischrunde.campaign.commits import began_in
from tischrunde.engine import Command, Reader
from tischrunde.engine.records import Cancelled
from tischrunde.web.kit import Dialog, box, button, text
from tischrunde.web.questions import Question
from tischrunde.web.sitting import Sitting
from tischrunde.web.table.dropped import dropped, summary
from tischrunde.wording import Wordable, _

MOST_LISTED = 100


def rewind_to_entry(sitting: Sitting, entry: Entry) -> None:
    rewind_dialog(sitting, entry.commit, summary(entry.lines[0]))


def rewind_dialog(sitting: Sitting, commit: int, title: Wordable) -> None:
    """Lists what would be lost before anything is."""
    say, campaign, seat = sitting.say, sitting.campaign, sitting.seat.id
    head = campaign.history.head.id
    lost = list(islice(dropped(campaign, commit, say), MOST_LISTED + 1))

    def rewind() -> None:
        dialog.close()
        if campaign.history.head.id == head:
            sitting.attempt(partial(campaign.rewind_before, seat, commit))
        else:  # Somebody has acted meanwhile, so the list is out of date.
            rewind_dialog(sitting, commit, title)

    with Dialog(say(_("Go back to before this")), say) as dialog:
        text(say(title), "heading")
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


def unresumed_actions(sitting: Sitting) -> Iterator[Question]:
    """Until play goes on, offers the way back for each action that an update has cancelled."""
    history = sitting.campaign.history
    for step in history.head.steps:
        if not any(isinstance(event, Cancelled) and event.unresumable for event in step.events):
            continue
        began, command = next(
            (commit.id, first.command)
            for commit in history.backwards()
            for first in commit.steps
            if first.action == step.action and first.command
        )
        what = _name_of(sitting, step.action, command)
        yield Question(
            key=f"unresumed {history.head.id} {step.action}",
            title=_("An action could not be resumed"),
            wish=what,
            detail=_(
                "This version of the table would have played it differently, so it was cancelled. "
                "What it had done so far stands."
            ),
            no=(_("Leave it"), lambda: None),
            yes=(_("Go back to before this"), partial(rewind_dialog, sitting, began, what)),
        )


def _name_of(sitting: Sitting, action: str, command: Command[Any]) -> Wordable:
    """The first title that the action has put into the log, or else whose it is."""
    reader = Reader(sitting.view, sitting.seat.viewer)
    commits = takewhile(lambda c: c.id >= began_in(action), sitting.campaign.history.backwards())
    steps = [step for commit in commits for step in reversed(commit.steps) if step.action == action]
    lines = (event.tell(reader) for step in reversed(steps) for event in step.events)
    if first := next((line for line in lines if line and line.title), None):
        return summary(first)
    if command.actor:
        return _("An action of {name}", name=reader.name(command.actor))
    return _("An action of the game master")
