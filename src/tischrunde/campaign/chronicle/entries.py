"""The log as one seat reads it. Its sentences are made from events, and never stored."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from tischrunde.campaign.chronicle.knowledge import NotingReader, PlayerReader
from tischrunde.campaign.chronicle.lines import KnownLines, Lines, background_of
from tischrunde.campaign.chronicle.markdown import markdown
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.commits import Commit, began_in, read_commit
from tischrunde.campaign.history.tree import RECENT_COMMITS
from tischrunde.campaign.journal.journal import Journal
from tischrunde.campaign.journal.posts import Post
from tischrunde.engine import Line, Viewer, World
from tischrunde.engine.copying import immutable
from tischrunde.engine.display import modifiers_in
from tischrunde.i18n import Joined, Language, Localizable, _
from tischrunde.rulebook.book.contents import Book

DAY_STARTS_AT = 6
"""The hour, by the host's clock, until which the night counts as the evening before."""
EVENING = f"date(made, 'localtime', '-{DAY_STARTS_AT} hours')"
FIRST_MADE = """
SELECT id FROM commits WHERE id >= ?
AND json_extract(body, '$.steps[0].action') = ? AND json_extract(body, '$.steps[0].request') IS ?
ORDER BY id LIMIT 1
"""


@immutable
class Entry:
    """A card of the log: one titled line and the lines of the same action that follow it."""

    id: str
    commit: int
    lines: tuple[Line, ...]
    post: Post | None = None
    """The post of a chat or handout entry, which follows its `commit` and is no part of it."""
    ended: int | None = None
    """The commit of its last line, if that is a later one, as after damage from real dice."""

    def articles(self, book: Book) -> tuple[str, ...]:
        """The keys of the articles on its events, and then of those on its modifiers."""
        events = (key for line in self.lines for key in book.explaining("events", line.event))
        causes = (each.cause for line in self.lines for each in modifiers_in(line.detail))
        modifiers = (key for cause in causes for key in book.explaining("modifiers", cause))
        return tuple(dict.fromkeys((*events, *modifiers)))


class _Newest(NamedTuple):
    head: Commit
    basis: object
    entries: tuple[Entry, ...]


class Chronicle:
    """The game log: the history's events and the journal's posts, merged in order."""

    def __init__(self, writer: CommitWriter, journal: Journal) -> None:
        self._writer = writer
        self._store, self._seats, self._history = writer.store, writer.seats, writer.history
        self._journal = journal
        self._known: dict[str, KnownLines] = {}
        self._newest: dict[str, _Newest] = {}
        self._looks: tuple[object, object] = None, None
        """The world's figures, and all that a line may tell of them."""

    def entries(self, seat: str) -> Iterator[Entry]:
        """The seat's log, newest first. It is lazy: take as many as you show."""
        return self._merged(seat, self._history.backwards(), self._journal.posts(seat))

    def newest(self, seat: str, count: int) -> list[Entry]:
        """The first of `entries`. While play only goes on, the older ones are not read again."""
        world, posts = self._writer.world, tuple(islice(self._journal.posts(seat), count))
        if self._looks[0] is not world.figures:
            looks = [(f.id, f.side, f.creature, f.appearance) for f in world.figures.values()]
            self._looks = world.figures, looks
        viewer = self._seats[seat].viewer
        basis = count, self._background(self._world_for(viewer), viewer), self._looks[1], posts
        kept = self._newest.get(seat)
        added = self._added_to(kept.head) if kept and kept.basis == basis else None
        if kept and added is not None:
            entries = [*self._merged(seat, added, ()), *kept.entries][:count]
        else:
            entries = list(islice(self._merged(seat, self._history.backwards(), posts), count))
            self._newest = {key: each for key, each in self._newest.items() if key in self._seats}
        self._newest[seat] = _Newest(self._history.head, basis, tuple(entries))
        return entries

    def _added_to(self, head: Commit) -> list[Commit] | None:
        """The commits since, newest first, if they hold nothing but actions begun since."""
        added: list[Commit] = []
        for commit in islice(self._history.backwards(), RECENT_COMMITS):
            if commit is head:
                return added
            plain = commit.steps and not (commit.replays or commit.redo)
            if not plain or any(began_in(step.action) <= head.id for step in commit.steps):
                break
            added.append(commit)
        return None

    def reread(self, seat: str, entry: Entry) -> Entry | None:
        """An entry of the history as this seat reads it, or `None` if it is not in its log."""
        chain = self._store.chain(self._history.head.id)
        rows = takewhile(lambda row: row[0] >= entry.commit, chain)
        last = entry.ended or entry.commit
        commits = (read_commit(*row, self._history.codec) for row in rows if row[0] <= last)
        return next((own for own in self._merged(seat, commits, ()) if own.id == entry.id), None)

    def evenings(self, seat: str) -> list[date]:
        """The days on which something was played or said, newest first."""
        played = self._store.execute(f"SELECT DISTINCT {EVENING} FROM commits")
        days = {date.fromisoformat(day) for (day,) in played}
        return sorted(days.union(map(evening_of, self._journal.posts(seat))), reverse=True)

    def span(self, evening: date) -> tuple[int, int]:
        """The first and the last commit of an evening, or twice 0 if nothing was played."""
        query = f"SELECT min(id), max(id) FROM commits WHERE {EVENING} = ?"
        first, last = self._store.execute(query, evening.isoformat()).fetchone()
        return first or 0, last or 0

    def as_markdown(self, seat: str, evening: date, say: Language) -> str:
        """One evening in Markdown, as the seat may read it."""
        first, last = self.span(evening)
        chain = self._store.chain(self._history.head.id if first else None)
        rows = takewhile(lambda row: row[0] >= first, chain)
        commits = (read_commit(*row, self._history.codec) for row in rows if row[0] <= last)
        posts = (post for post in self._journal.posts(seat) if evening_of(post) == evening)
        cards = [entry.lines for entry in self._merged(seat, commits, posts)]
        return markdown(self._store.campaign_name(), evening, reversed(cards), say)

    def readers(self, viewer: Viewer) -> Callable[[int], NotingReader]:
        """A function that gives the viewer's reader for the events of a commit."""
        return self._readers(self._world_for(viewer), viewer)

    def _world_for(self, viewer: Viewer) -> World:
        world = self._writer.world
        if not world.tables.unknown_rows:
            return world
        return world.replace(tables=world.tables_for_wording(viewer))

    def _readers(self, world: World, viewer: Viewer) -> Callable[[int], NotingReader]:
        knowledge = self._history.knowledge

        def reader(commit: int) -> NotingReader:
            if viewer.game_master:
                return NotingReader(world, viewer)
            return PlayerReader(world, viewer, knowledge, commit)

        return reader

    def _background(self, world: World, viewer: Viewer) -> object:
        """All that the viewer's lines depend on, apart from their events and figures."""
        return viewer, self._history.knowledge, background_of(world)

    def _wording(self, seat: str) -> Callable[[Commit], Lines]:
        """A function that gives a commit's lines for the seat, as the game stands now."""
        viewer = self._seats[seat].viewer
        world = self._world_for(viewer)
        background = self._background(world, viewer)
        if seat not in self._known or self._known[seat].background != background:
            self._known = {key: kept for key, kept in self._known.items() if key in self._seats}
            self._known[seat] = KnownLines(background, RECENT_COMMITS)
        known, reader = self._known[seat], self._readers(world, viewer)

        def lines(commit: Commit) -> Lines:
            kept = known.get(commit, world)
            return known.word(commit, reader(commit.id)) if kept is None else kept

        return lines

    def _merged(
        self, seat: str, backwards: Iterable[Commit], posts: Iterable[Post]
    ) -> Iterator[Entry]:
        said = ((post.after, _post_entry(post, seat)) for post in posts)
        played = _entries(self.with_original_ids(backwards), self._wording(seat))
        return (entry for _place, entry in heapq.merge(said, played, key=lambda pair: -pair[0]))

    def with_original_ids(self, backwards: Iterable[Commit]) -> Iterator[tuple[int, Commit]]:
        """Each commit with the id under which it first happened, before any correction."""
        place = corrected_at = self._history.head.id
        for commit in backwards:
            place = min(place, commit.replays or commit.id)
            if not commit.steps:
                continue
            step = commit.steps[0]
            if step.command is not None:
                place = min(place, began_in(step.action))
            elif commit.id > corrected_at and not commit.replays:  # Format 1 did not note it.
                found = self._store.execute(
                    FIRST_MADE, began_in(step.action), step.action, step.request
                )
                place = min(place, found.fetchone()[0])
            corrected_at = commit.redo or corrected_at
            yield place, commit


def evening_of(post: Post) -> date:
    return (post.made.astimezone() - timedelta(hours=DAY_STARTS_AT)).date()


def readers_of(post: Post, seat: str) -> Localizable | None:
    """A line that says whom a handout was shown to. A player does not learn who else has it."""
    if post.to is None:
        return None
    if seat != post.seat:
        return _("Not shown to everyone")
    names = Joined(person.label for person in post.to)
    return _("Shown to {names}", names=names) if names else _("Not shown yet")


def _post_entry(post: Post, seat: str) -> Entry:
    title, detail = post.speaker.label, None
    if post.kind == "handout":
        title, detail = _("Handout: {title}", title=post.title), readers_of(post, seat)
    elif post.to:
        title, detail = Joined((title, post.to[0].label), " → "), _("Whispered")
    line = Line(title=title, text=post.text, detail=detail)
    return Entry(f"post-{post.id}", post.after, (line,), post)


def _entries(
    placed: Iterable[tuple[int, Commit]], lines_of: Callable[[Commit], Lines]
) -> Iterator[tuple[int, Entry]]:
    untitled: dict[str, list[Line]] = {}
    ends: dict[str, int] = {}

    def card(key: str, commit: Commit, action: str) -> Entry:
        end = ends.pop(action)
        lines = tuple(untitled.pop(action))
        return Entry(key, commit.id, lines, ended=None if end == commit.id else end)

    for place, commit in placed:
        for index, action, line in reversed(lines_of(commit)):
            if line is not None:
                ends.setdefault(action, commit.id)
                untitled[action] = [line, *untitled.get(action, ())]
                if line.title is not None:
                    yield place, card(f"{commit.id}.{index}", commit, action)
            elif action in untitled:
                yield place, card(action, commit, action)
