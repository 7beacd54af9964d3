"""The commit tree of a campaign, and how a running game is rebuilt from it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from tischrunde.campaign.commits import Commit, began_in, read_commit, write_body
from tischrunde.campaign.store import Store
from tischrunde.engine import RuleSet, Runner, Step, World
from tischrunde.engine.codec import Codec

EVENTS_PER_SNAPSHOT = 1000
RECENT_COMMITS = 200


@dataclass
class Restored:
    runner: Runner
    unresumable: list[str]
    """Open actions that today's rules would have played differently."""


class History:
    def __init__(self, store: Store, ruleset: RuleSet[Any]) -> None:
        self.codec = Codec(ruleset)
        self._store, self._ruleset = store, ruleset
        self._recent: deque[Commit] = deque(maxlen=RECENT_COMMITS)
        self._events_since_snapshot = 0

    @property
    def head(self) -> Commit:
        return self._recent[0]

    def commit(self, commit_id: int) -> Commit:
        return next(self._read(commit_id))

    def backwards(self) -> Iterator[Commit]:
        """The commits that led to the present, newest first."""
        recent = tuple(self._recent)
        yield from recent
        yield from self._read(recent[-1].parent)

    def write(self, commit: Commit, command_id: str | None, world: World | None) -> None:
        """Call inside a transaction, and `advance` or `restore` once that has succeeded."""
        body = write_body(commit, self.codec)
        self._store.add_commit(commit.id, commit.parent, command_id, body)
        if world and self._events_since_snapshot >= EVENTS_PER_SNAPSHOT:
            shape = self.codec.world_shape
            self._store.put_snapshot(commit.id, shape, self.codec.write_world(world))
            self._events_since_snapshot = 0

    def skip_past(self, used: int) -> None:
        """Write a commit that changes nothing, so that no id up to `used` is given out again."""
        head = self.head
        redo = None if head.steps else head.redo
        gap = Commit(id=used + 1, parent=head.id, open_actions=head.open_actions, redo=redo)
        self.write(gap, None, None)

    def advance(self, commit: Commit) -> None:
        self._recent.appendleft(commit)
        self._events_since_snapshot += len(commit.audiences)

    def restore(self) -> Restored:
        """Go to the newest commit."""
        newest = self._store.newest_commit()
        assert newest is not None
        restored, commits, folded = self._replayed(newest)
        self._recent = deque(commits[:RECENT_COMMITS], maxlen=RECENT_COMMITS)
        self._events_since_snapshot = folded
        return restored

    def game_at(self, commit_id: int) -> Runner:
        """The game as it stood after a commit, to try something out on."""
        return self._replayed(commit_id)[0].runner

    def _replayed(self, head: int) -> tuple[Restored, list[Commit], int]:
        """Fold the events since the last snapshot, playing each open action again on the way.

        Each step of an open action is replayed against the world that it originally met.
        """
        commits: list[Commit] = []
        world = None
        for commit in self._read(head):
            commits.append(commit)
            if all(commit.id < began_in(action) for action in commits[0].open_actions):
                world = self._snapshot(commit.id)
                if world:
                    break
        still_open = set(commits[0].open_actions)
        to_fold = commits[:-1] if world else commits
        runner = Runner(world or self._ruleset.world_type(tables=self._ruleset.load_tables()))
        for commit in reversed(to_fold):
            for step in commit.steps:
                if step.action in still_open:
                    if _replays(runner, step):
                        continue
                    still_open.remove(step.action)
                for event in step.events:
                    runner.apply(event)
        lost = [action for action in commits[0].open_actions if action not in still_open]
        return Restored(runner, lost), commits, sum(len(commit.audiences) for commit in to_fold)

    def _read(self, newest: int | None) -> Iterator[Commit]:
        return (read_commit(*row, self.codec) for row in self._store.chain(newest))

    def _snapshot(self, commit_id: int) -> World | None:
        data = self._store.snapshot(commit_id, self.codec.world_shape)
        with suppress(ValidationError):  # It is only a cache: an older one, or none, will do.
            return self.codec.read_world(data) if data else None
        return None


def _replays(runner: Runner, step: Step) -> bool:
    """Take a step again. If it goes differently, drop its action and leave the world as it was."""
    before = runner.world
    with suppress(Exception):  # Whatever today's rules make of it, the campaign has to open.
        if step.command is not None:
            again: Step | None = runner.start(step.action, step.command)
        elif step.request is not None and step.answer is not None:
            again = runner.answer(step.request, step.answer)
        else:
            again = runner.resume_moot(step.request)
        if again == step:
            return True
    runner.drop(step.action)
    runner.world = before
    return False
