"""The game master's dialog that rewinds the game to before a log entry."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
from typing import Any

from tischrunde.campaign import Entry
from tischrunde.campaign.history.commits import began_in
from tischrunde.engine import Command, Reader
from tischrunde.engine.records import Cancelled
from tischrunde.i18n import Localizable, _
from tischrunde.web.kit import Dialog, box, button, text
from tischrunde.web.questions import Question
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.dropped import dropped_lines, summary

MAX_LISTED = 100


def rewind_to_entry(session: PageSession, entry: Entry) -> None:
    rewind_dialog(session, entry.commit, summary(entry.lines[0]))


def rewind_dialog(session: PageSession, commit: int, title: Localizable) -> None:
    """Ask before rewinding to before `commit`, with a list of what would be lost."""
    say, campaign, seat = session.say, session.campaign, session.seat.id
    head = campaign.history.head.id
    lost = list(islice(dropped_lines(campaign, commit, say), MAX_LISTED + 1))

    def rewind() -> None:
        dialog.close()
        if campaign.history.head.id == head:
            session.attempt(campaign.rewinder.rewind_before, seat, commit)
        else:  # Somebody has acted meanwhile, so the list is out of date.
            rewind_dialog(session, commit, title)

    with Dialog(say(_("Go back to before this")), say) as dialog:
        text(say(title), "heading")
        warning = _(
            "All of this is dropped, for everyone. “Bring back” restores it until play goes on."
        )
        text(say(warning))
        with box("card stack lost"):
            for later in lost[:MAX_LISTED]:
                text(later, "muted")
            if len(lost) > MAX_LISTED:
                text(say(_("… and everything between these and the chosen line")), "muted")
    with dialog.footer:
        button(say(_("Leave it")), dialog.close)
        button(say(_("Go back")), rewind, "primary")


def unresumed_actions(session: PageSession) -> Iterator[Question]:
    """Until play goes on, offer a rewind for each action that an update has cancelled."""
    history = session.campaign.history
    for step in history.head.steps:
        if not any(isinstance(event, Cancelled) and event.unresumable for event in step.events):
            continue
        began, command = next(
            (commit.id, first.command)
            for commit in history.backwards()
            for first in commit.steps
            if first.action == step.action and first.command
        )
        what = _name_of(session, step.action, command)
        yield Question(
            key=f"unresumed {history.head.id} {step.action}",
            title=_("An action could not be resumed"),
            wish=what,
            detail=_(
                "This version of the table would have played it differently, so it was cancelled. "
                "What it had done so far stands."
            ),
            awaited=False,
            no=(_("Leave it"), lambda: None),
            yes=(_("Go back to before this"), partial(rewind_dialog, session, began, what)),
        )


def _name_of(session: PageSession, action: str, command: Command[Any]) -> Localizable:
    """The first title that the action has put into the log, or else whose it is."""
    reader = Reader(session.view, session.seat.viewer)
    commits = takewhile(lambda c: c.id >= began_in(action), session.campaign.history.backwards())
    steps = [step for commit in commits for step in reversed(commit.steps) if step.action == action]
    lines = (event.log_line(reader) for step in reversed(steps) for event in step.events)
    if first := next((line for line in lines if line and line.title), None):
        return summary(first)
    if command.actor:
        return _("An action of {name}", name=reader.name(command.actor))
    return _("An action of the game master")
