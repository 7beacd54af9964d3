"""Undo and redo of a campaign's history, for everyone at the table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile

from tischrunde.campaign.history.commit_writer import CommitWriter, stored_command_id
from tischrunde.campaign.history.commits import Commit
from tischrunde.campaign.history.replay import is_correction_note
from tischrunde.campaign.history.writing import Writing, writing_of, written_again
from tischrunde.engine import Step
from tischrunde.engine.records import Corrected
from tischrunde.i18n import Refusal


class Rewinder:
    """The game master's undo, redo and rewind to an earlier commit."""

    def __init__(self, writer: CommitWriter) -> None:
        self._writer = writer
        self._store, self._seats, self._history = writer.store, writer.seats, writer.history

    @property
    def undo_target(self) -> int | None:
        """The commit before the newest action and the answers to it that came in a row."""
        return self._before_newest_action(self._history.backwards())

    @property
    def newest_writing(self) -> Commit | None:
        """The commit that `undo` would drop, if it wrote a note or a random table."""
        newest = next((commit for commit in self._history.backwards() if commit.steps), None)
        return newest if newest and writing_of(newest) else None

    def _before_newest_action(self, backwards: Iterable[Commit]) -> int | None:
        action = None
        for commit in backwards:
            if commit.steps and is_correction_note(commit.steps[0]):
                continue
            if action and (commit.parent is None or (commit.steps and commit.action != action)):
                return commit.id
            if commit.seat is not None:
                action = action or commit.action
        return None

    @property
    def can_redo(self) -> bool:
        return self._redo_of(self._history.head) is not None

    def undo(self, seat: str, *, command_id: str | None = None) -> None:
        self._seats[seat].require_game_master()
        if self._repeated(seat, command_id):
            return
        target = self.undo_target
        if target is None:
            raise Refusal("nothing-to-undo", "There is nothing to take back.")
        self._rewind(seat, self._history.commit(target), self._history.head.id, command_id)

    def undo_past_writing(self, seat: str) -> None:
        """Undo the newest action that wrote no note or random table, and keep those."""
        self._seats[seat].require_game_master()
        played = dropwhile(lambda c: writing_of(c) or not c.steps, self._history.backwards())
        if (target := self._before_newest_action(played)) is None:
            raise Refusal("nothing-to-undo", "There is nothing to take back.")
        self._rewind_keeping_writing(seat, self._history.commit(target))

    def redo(self, seat: str, *, command_id: str | None = None) -> None:
        self._seats[seat].require_game_master()
        if self._repeated(seat, command_id):
            return
        if (redo := self._redo_of(self._history.head)) is None:
            raise Refusal("nothing-to-redo", "There is nothing to bring back.")
        target = self._history.commit(redo)
        self._rewind(seat, target, self._redo_of(target), command_id)

    def rewind_before(self, seat: str, commit_id: int) -> None:
        """Drop a commit and all that came after it, whoever sent it. `redo` brings them back.

        Notes and random tables stay as they are, unless what they are about is dropped.
        """
        self._seats[seat].require_game_master()
        commit = next((c for c in self._history.backwards() if c.id <= commit_id), None)
        if commit is None or commit.id != commit_id or commit.parent is None:
            raise Refusal("nothing-to-undo", "There is nothing to take back.")
        self._rewind_keeping_writing(seat, self._history.commit(commit.parent))

    def _rewind_keeping_writing(self, seat: str, target: Commit) -> None:
        head = self._history.head.id
        dropped = list(
            filter(writing_of, takewhile(lambda c: c.id > target.id, self._history.backwards()))
        )
        self._rewind(seat, target, redo=head)
        for command in written_again(dropped, self._writer.world):
            if command.refusal(self._writer.world) is None:
                self._writer.commit(self._seats[seat], partial(self._start, command), redo=head)

    def _start(self, command: Writing, action: str) -> list[Step]:
        return [self._writer.runner.start(action, command)]

    def _redo_of(self, commit: Commit) -> int | None:
        """The commit that redo leads to. Format 1's way back to a mistyped throw is left out."""
        played = commit
        while commit.redo and not played.steps and played.parent and played.parent > commit.redo:
            played = self._history.commit(played.parent)
        events = played.steps[0].events if played.steps else ()
        corrected = any(isinstance(e, Corrected) and e.corrected is not None for e in events)
        return None if corrected else commit.redo

    def _repeated(self, seat: str, command_id: str | None) -> bool:
        stored = stored_command_id(seat, command_id)
        return bool(stored and self._store.commit_of(stored))

    def _rewind(
        self, seat: str, target: Commit, redo: int | None, command_id: str | None = None
    ) -> None:
        """Append an empty commit whose parent is `target`. Nothing is deleted."""
        commit = Commit(
            id=self._history.head.id + 1,
            parent=target.id,
            seat=seat,
            open_actions=target.open_actions,
            redo=redo,
        )
        with self._store.transaction():
            self._history.write(commit, stored_command_id(seat, command_id), None)
            master = self._seats.game_master
            if not master.crew.is_empty:  # The bots would play the same move again at once.
                self._seats.write(replace(master, crew=replace(master.crew, paused=True)))
        self._writer.reload()
        self._writer.subscribers.notify()
