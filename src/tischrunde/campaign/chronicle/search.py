"""Searching the chronicle while play goes on: one pass, and after that only what has changed."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.chronicle.entries import Entry
from tischrunde.campaign.history.commits import began_in
from tischrunde.campaign.journal.posts import Post
from tischrunde.engine import Viewer, World
from tischrunde.i18n import Joined, Language

BATCH_SIZE = 40
"""How many entries are read before the table may play on."""
MAX_CHANGED_COMMITS = 500
"""How far two histories are compared. More, as after a long rewind, would hold up the table."""


@dataclass(frozen=True)
class _State:
    """What a seat's chronicle is made from, at one moment."""

    head: int
    newest_post: int
    handouts: frozenset[Post]
    viewer: Viewer
    world: World


@dataclass(frozen=True)
class _Unchanged:
    """The newest commit and the newest post up to which two states have the same entries."""

    commit: int
    post: int

    def covers(self, entry: Entry) -> bool:
        return entry.commit <= self.commit and (entry.post is None or entry.post.id <= self.post)


class Search:
    """The entries of a seat's chronicle that hold all the words, ignoring case and accents.

    Call `advance` until it gives `False`, and do so again after the campaign has changed.
    """

    def __init__(self, campaign: Campaign, seat: str, words: str, say: Language) -> None:
        self.found: list[Entry] = []
        """The matches so far, newest first."""
        self.entries_read = 0
        self._campaign, self._seat, self._say = campaign, seat, say
        self._words = set(_plain(words).split())
        self._saves: int | None = None
        self._state: _State | None = None
        self._read_ids: deque[str] = deque()
        self._newer: Iterator[None] | None = None
        self._older: Iterator[Entry] | None = None

    def advance(self, enough: int | None = None) -> bool:
        """Read a short batch, and say whether there is more to do.

        Older entries are left unread while `enough` have been found.
        """
        saves = self._campaign.store.saves
        if self._newer is None and saves != self._saves:
            self._saves, self._newer = saves, self._read_changes()
        if self._newer is not None:
            if len(list(islice(self._newer, BATCH_SIZE))) == BATCH_SIZE:
                return True
            self._newer = None
        if self._older is not None and (enough is None or len(self.found) < enough):
            batch = list(islice(self._older, BATCH_SIZE))
            self._read_ids.extend(entry.id for entry in batch)
            self.found += filter(self._matches, batch)
            if len(batch) < BATCH_SIZE:
                self._older = None
        unfinished = self._older is not None and (enough is None or len(self.found) < enough)
        return unfinished or saves != self._saves

    def _matches(self, entry: Entry) -> bool:
        self.entries_read += 1
        if not self._words:
            return True
        parts = (p for n in entry.lines for p in (n.title, n.text, n.verdict, n.detail))
        text = _plain(self._say(Joined(parts, " ")))
        return all(word in text for word in self._words)

    def _read_changes(self) -> Iterator[None]:
        """Replace the results above the newest unchanged entry. Yields after each entry."""
        before, self._state = self._state, self._current_state()
        unchanged = None if before is None else self._unchanged(before, self._state)
        entries = self._campaign.chronicle(self._seat)
        if unchanged is None:
            self.found, self._read_ids, self._older = [], deque(), entries
            return
        ids: list[str] = []
        found: list[Entry] = []
        for entry in entries:
            ids.append(entry.id)
            if self._matches(entry):
                found.append(entry)
            if unchanged.covers(entry):
                break
            yield
        replaced: set[str] = set()
        while self._read_ids and ids[-1] not in replaced:
            replaced.add(self._read_ids.popleft())
        if not ids or ids[-1] not in replaced:  # The first pass had not come this far.
            self._older = entries
        self._read_ids.extendleft(reversed(ids))
        self.found = found + [entry for entry in self.found if entry.id not in replaced]

    def _current_state(self) -> _State:
        campaign, seat = self._campaign, self._seat
        return _State(
            head=campaign.history.head.id,
            newest_post=next((post.id for post in campaign.journal.posts(seat)), 0),
            handouts=frozenset(campaign.journal.handouts(seat)),
            viewer=campaign.seats[seat].viewer,
            world=campaign.world,
        )

    def _unchanged(self, before: _State, now: _State) -> _Unchanged | None:
        """How far two states have the same entries. `None` if any may read differently."""
        if before.viewer != now.viewer or _reworded(before.world, now.world, now.viewer):
            return None
        commit = self._last_common_commit(before.head)
        if commit is None:
            return None
        edited = before.handouts ^ now.handouts
        return _Unchanged(
            commit=min([commit, *(handout.after for handout in edited)]),
            post=min([before.newest_post, *(handout.id - 1 for handout in edited)]),
        )

    def _last_common_commit(self, old_head: int) -> int | None:
        """The newest commit from before every action that has gained or lost a step since."""
        history = self._campaign.history
        olds, news = history.backwards(old_head), history.backwards()
        old, new = next(olds), next(news)
        common = replayed_after = old_head
        for _ in range(MAX_CHANGED_COMMITS):
            if old.id == new.id <= replayed_after:
                return min(common, old.id)
            if old.id > new.id:
                changed, old = old, next(olds)
            else:
                changed, new = new, next(news)
            common = min([common, *(began_in(step.action) - 1 for step in changed.steps)])
            if changed.steps and changed.redo:  # A correction places the commits it played again.
                replayed_after = min(replayed_after, changed.redo)
        return None


def _reworded(before: World, now: World, viewer: Viewer) -> bool:
    """Whether old lines may read differently: they use today's tables, sides and own figures."""
    old, new = {**before.departed, **before.figures}, {**now.departed, **now.figures}
    return (
        any(
            old[key].appearance != new[key].appearance
            for key in filter(viewer.plays, old.keys() & new.keys())
        )
        or any(now.sides.get(key, name) != name for key, name in before.sides.items())
        or before.tables != now.tables
    )


def _plain(text: str) -> str:
    """The text without case and accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
