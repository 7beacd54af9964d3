"""The commit tree of a campaign, with its snapshots."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from tischrunde.campaign.chronicle.knowledge import Knowledge
from tischrunde.campaign.history.commits import Commit, began_in, read_commit, write_body
from tischrunde.campaign.history.rebuild import Checkpoint, Restored
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import RuleSet, World
from tischrunde.engine.codec import Codec

EVENTS_PER_SNAPSHOT = 1000
RECENT_COMMITS = 200
KNOWLEDGE_VERSION = 1
"""Raise it when `Knowledge` is gathered or stored differently, so that no snapshot is misread."""


class History:
    def __init__(self, store: Store, ruleset: RuleSet[Any]) -> None:
        self.codec = Codec(ruleset)
        self._store, self._ruleset = store, ruleset
        self._recent: deque[Commit] = deque(maxlen=RECENT_COMMITS)
        self._events_since_snapshot = 0
        self.knowledge: Knowledge[Any] = Knowledge()
        """What the players have seen, up to the head."""
        self._world: World

    @property
    def head(self) -> Commit:
        return self._recent[0]

    def commit(self, commit_id: int) -> Commit:
        return next(self._read(commit_id))

    def backwards(self, head: int | None = None) -> Iterator[Commit]:
        """The commits that led to the present, or to a former head, newest first."""
        recent = tuple(self._recent) if head is None else ()
        yield from recent
        yield from self._read(recent[-1].parent if recent else head)

    def write(self, commit: Commit, command_id: str | None, world: World | None) -> None:
        """Save a commit inside a transaction. Call `advance` or `restore` once that is done."""
        body = write_body(commit, self.codec)
        statement = "INSERT INTO commits (id, parent, command_id, body) VALUES (?, ?, ?, ?)"
        self._store.execute(statement, commit.id, commit.parent, command_id, body)
        if world and self._events_since_snapshot >= EVENTS_PER_SNAPSHOT:
            self.write_snapshot(commit.id, world)

    def write_snapshot(self, commit_id: int, world: World) -> None:
        """Save a snapshot for the head or the commit after it, inside a transaction."""
        knowledge = self.knowledge.after(commit_id, self._world, world)
        known = self.codec.adapter(Knowledge).dump_json(knowledge, by_alias=True)
        data = self.codec.write_world(world) + b"\n" + known
        self._store.put_snapshot(commit_id, self._shape, data)
        self._events_since_snapshot = 0

    def skip_past(self, used: int) -> None:
        """Write a commit that changes nothing, so that no id up to `used` is given out again."""
        head = self.head
        redo = None if head.steps else head.redo
        gap = Commit(id=used + 1, parent=head.id, open_actions=head.open_actions, redo=redo)
        self.write(gap, None, None)

    def advance(self, commit: Commit, world: World) -> None:
        self.knowledge, self._world = self.knowledge.after(commit.id, self._world, world), world
        self._recent.appendleft(commit)
        self._events_since_snapshot += len(commit.audiences)

    def restore(self) -> Restored:
        """Rebuild the game at the newest commit, and make that the head."""
        newest = self._store.newest_commit()
        assert newest is not None
        checkpoint, commits, folded = self._load(newest)
        restored = checkpoint.resume()
        self._recent = deque(commits[:RECENT_COMMITS], maxlen=RECENT_COMMITS)
        self._events_since_snapshot = folded
        self.knowledge, self._world = restored.knowledge, restored.runner.world
        return restored

    def checkpoint(self, commit_id: int) -> Checkpoint:
        """The game as it stood after a commit, to try something out on."""
        return self._load(commit_id)[0]

    def _load(self, head: int) -> tuple[Checkpoint, list[Commit], int]:
        """A checkpoint, the commits back to the last usable snapshot, and their event count."""
        commits: list[Commit] = []
        snapshot = None
        for commit in self._read(head):
            commits.append(commit)
            if all(commit.id < began_in(action) for action in commits[0].open_actions):
                snapshot = self._snapshot(commit.id)
                if snapshot:
                    break
        to_fold = commits[:-1] if snapshot else commits
        world, knowledge = snapshot or (
            self._ruleset.world_type(tables=self._ruleset.load_tables()),
            Knowledge(),
        )
        checkpoint = Checkpoint.after(world, knowledge, to_fold[::-1])
        return checkpoint, commits, sum(len(commit.audiences) for commit in to_fold)

    def _read(self, newest: int | None) -> Iterator[Commit]:
        return (read_commit(*row, self.codec) for row in self._store.chain(newest))

    @property
    def _shape(self) -> str:
        return f"{self.codec.world_shape} {KNOWLEDGE_VERSION}"

    def _snapshot(self, commit_id: int) -> tuple[World, Knowledge[Any]] | None:
        # The shape is slow to work out, and a young campaign has no snapshot.
        found = self._store.has_snapshot(commit_id)
        if found and (data := self._store.snapshot(commit_id, self._shape)):
            world, _newline, known = data.partition(b"\n")
            with suppress(ValidationError):  # It is only a cache: an older one, or none, will do.
                knowledge = self.codec.adapter(Knowledge).validate_json(known)
                return self.codec.read_world(world), knowledge
        return None
