"""Notices for a page whose log has changed by Take back, Bring back or a correction."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from tischrunde.campaign import Campaign, Entry
from tischrunde.campaign.history.tree import RECENT_COMMITS
from tischrunde.engine.records import Corrected
from tischrunde.i18n import Localizable, _
from tischrunde.web.table.history.dropped import summary


def notices(
    campaign: Campaign, seat: str, old_head: int, before: Sequence[Entry], now: Sequence[Entry]
) -> Iterator[Localizable]:
    """The notices, from only the entries that the seat could read then and now (oldest first)."""
    history = campaign.history
    fresh = list(takewhile(lambda commit: commit.id > old_head, history.backwards()))
    if any(commit.replays for commit in fresh):
        known = [entry.lines for entry in before]
        marks = (
            e.lines for e in now if e.lines[0].event == Corrected.kind and e.lines not in known
        )
        yield from (summary(lines[0]) for lines in marks)
    if campaign.seats[seat].is_game_master or not any(c.seat and not c.steps for c in fresh):
        return
    old = {c.id: c for c in islice(history.backwards(old_head), RECENT_COMMITS)}
    new = {c.id for c in islice(history.backwards(), RECENT_COMMITS)}
    fork = max(old.keys() & new, default=0)
    dropped = [commit for commit in old.values() if commit.id > fork and commit.steps]
    if what := _first(before, fork, old_head):
        yield _("The game master takes back: {what}", what=what)
    elif any(commit.seat == seat for commit in dropped):
        yield _("The game master takes back what you did last.")
    elif what := _first(now, fork, old_head):
        yield _("The game master brings back: {what}", what=what)


def _first(entries: Sequence[Entry], after: int, until: int) -> Localizable | None:
    """The oldest card with a line from these commits. A heading counts only if there is no card."""
    lines = [e.lines[0] for e in entries if not e.post and after < (e.ended or e.commit) <= until]
    first = min(lines, key=lambda line: line.heading, default=None)
    return first.title or summary(first) if first else None
