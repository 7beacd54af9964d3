"""The few places in the history that a story is made from. They are the same for all readers."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeAlias, TypeVar

from tischrunde.campaign.chronicle.entries import Chronicle
from tischrunde.campaign.history.audiences import Audience
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.commits import Commit, read_commit
from tischrunde.campaign.recap.glimpses import Glimpse, camp_of, outline
from tischrunde.engine import Event, FigureId, SideId, Viewer, World
from tischrunde.i18n import Name
from tischrunde.tabletop.combat.brawl import Brawl
from tischrunde.tabletop.combat.fight import FightEnded

T = TypeVar("T")
Pausing: TypeAlias = Generator[None, None, T]
"""Long work, which yields often so that the table can play on meanwhile."""

Row: TypeAlias = tuple[int, int | None, str]
"""A commit's id, parent and body."""

KEPT_STRETCHES = 8
BATCH_SIZE = 40


@dataclass(frozen=True)
class Incident:
    """An event that may have a sentence of its own."""

    commit: int
    place: int
    """Where it stands among the posts: the commit in which it first happened."""
    event: Event
    audience: Audience
    elsewhere: Name | None
    """The name of its scene, if that was outside the spotlight."""


@dataclass(frozen=True)
class Still:
    """The world at a moment when a scene, a fight or somebody's fate has changed."""

    commit: int
    place: int
    world: World
    blow: tuple[FigureId, FigureId] | None = None
    """Who has just struck at whom in a brawl."""
    winner: SideId | None = None
    """The camp that has just won a fight."""
    glimpses: dict[Viewer, Glimpse] = field(default_factory=dict)
    """A cache of what each reader saw of it."""


Mark: TypeAlias = Incident | Still


@dataclass(frozen=True)
class _Stretch:
    """Commits that have been read, and the world after the last of them, which is the `tip`."""

    commits: frozenset[int]
    tip: int
    world: World
    marks: tuple[Mark, ...]


class Marks:
    """Finds the marks between two commits. A second search reads only what has changed since."""

    def __init__(self, writer: CommitWriter, chronicle: Chronicle) -> None:
        self._writer, self._chronicle = writer, chronicle
        self._stretches: dict[int, _Stretch] = {}

    def between(self, first: int, last: int) -> Pausing[tuple[Mark, ...]]:
        """The marks of the commits that still stand, with the world before and after them."""
        known = self._stretches.get(first)
        new, base = yield from self._unread(first, last, known.commits if known else frozenset())
        if known and base in known.commits:
            start = self._cut(known, base)
        elif new:
            world = self._world_after(base)
            start = _Stretch(frozenset(), 0, world, (Still(0, 0, world),))
        else:
            return ()
        stretch = yield from self._extended(start, new)
        self._stretches.pop(first, None)
        self._stretches[first] = stretch
        if len(self._stretches) > KEPT_STRETCHES:
            del self._stretches[next(iter(self._stretches))]
        return *stretch.marks, Still(stretch.tip, stretch.tip, stretch.world)

    def _unread(
        self, first: int, last: int, read: frozenset[int]
    ) -> Pausing[tuple[list[Row], int]]:
        """The commits not yet read, newest first, and the one before them, or else 0."""
        new, base = list[Row](), 0
        rows = self._writer.store.chain(self._writer.history.head.id)
        for key, parent, body in takewhile(lambda row: row[0] >= first, rows):
            if key <= last:
                if key in read:
                    return new, key
                new.append((key, parent, body))
                base = parent or 0
            yield
        return new, base

    def _world_after(self, commit: int) -> World:
        ruleset = self._writer.ruleset
        world: World = (
            self._writer.history.checkpoint(commit).resume().runner.world
            if commit
            else ruleset.world_type(tables=ruleset.load_tables())
        )
        return world

    def _cut(self, stretch: _Stretch, tip: int) -> _Stretch:
        """The stretch without what has been undone."""
        if tip == stretch.tip:
            return stretch
        commits = frozenset(key for key in stretch.commits if key <= tip)
        marks = tuple(mark for mark in stretch.marks if mark.commit <= tip)
        return _Stretch(commits, tip, self._world_after(tip), marks)

    def _extended(self, stretch: _Stretch, backwards: list[Row]) -> Pausing[_Stretch]:
        if not backwards:
            return stretch
        fold, marks, codec = _Fold(stretch.world), list(stretch.marks), self._writer.history.codec
        for start in reversed(range(0, len(backwards), BATCH_SIZE)):
            batch = (read_commit(*row, codec) for row in backwards[start : start + BATCH_SIZE])
            for place, commit in reversed(list(self._chronicle.with_original_ids(batch))):
                marks += fold.marks(commit, place)
            yield
        commits = stretch.commits.union(row[0] for row in backwards)
        return _Stretch(commits, backwards[0][0], fold.world, tuple(marks))


def _elsewhere(world: World, event: Event) -> Name | None:
    scenes = (vars(event).get("scene"), *(figure.scene for figure in event.named_figures(world)))
    return next((world.scenes[scene].name for scene in scenes if scene in world.apart), None)


class _Fold:
    def __init__(self, world: World) -> None:
        self.world, self._outline = world, outline(world)

    def marks(self, commit: Commit, place: int) -> Iterator[Mark]:
        """Apply a commit, and give its marks."""
        audiences = iter(commit.audiences)
        for step in commit.steps:
            for event in step.events:
                before, audience = self.world, next(audiences)
                self.world = event.apply(before)
                if isinstance(event, FightEnded):
                    winner = event.winner and camp_of(before, event.winner)
                    yield Still(commit.id, place, before)
                    yield Still(commit.id, place, self.world, winner=winner)
                elif self.world.fight and not before.fight:
                    yield Still(commit.id, place, self.world)
                if type(event).recap_line is not Event.recap_line:
                    yield Incident(commit.id, place, event, audience, _elsewhere(self.world, event))
            if isinstance(blow := step.command, Brawl):
                yield Still(commit.id, place, self.world, (blow.figure, blow.target))
        if (now := outline(self.world)) != self._outline:
            self._outline = now
            yield Still(commit.id, place, self.world)
