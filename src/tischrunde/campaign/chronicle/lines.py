"""A commit's lines as one viewer reads them, kept until something changes that they tell of."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from tischrunde.campaign.chronicle.knowledge import NotingReader
from tischrunde.campaign.history.audiences import may_read
from tischrunde.campaign.history.commits import Commit
from tischrunde.engine import Figure, FigureId, Line, Reader, World, evolve

Lines: TypeAlias = tuple[tuple[int, str, Line | None], ...]
"""Each readable line with its event's number and action, and `None` where an action begins."""


class _Worded(NamedTuple):
    commit: Commit
    figures: tuple[tuple[FigureId, Figure | None], ...]
    """Those that its lines asked the world for."""
    lines: Lines


class KnownLines:
    """One viewer's lines of the newest commits. Make another when `background` is another."""

    def __init__(self, background: object, size: int) -> None:
        self.background, self._size = background, size
        self._worded: dict[int, _Worded] = {}

    def get(self, commit: Commit, world: World) -> Lines | None:
        """The lines, unless one of their figures has changed."""
        known = self._worded.get(commit.id)
        if known is None or known.commit is not commit:
            return None
        for key, figure in known.figures:
            if world.figures.get(key) is not figure:
                return None
        return known.lines

    def word(self, commit: Commit, reader: NotingReader) -> Lines:
        lines = tuple(_lines(commit, reader))
        figures = tuple((key, reader.world.figures.get(key)) for key in reader.asked_for)
        self._worded[commit.id] = _Worded(commit, figures, lines)
        if len(self._worded) > self._size:
            del self._worded[min(self._worded)]
        return lines


def background_of(world: World) -> tuple[object, ...]:
    """All that a `Reader` tells of the world, apart from the figures at the table."""
    scenes = {key: scene.name for key, scene in world.scenes.items()}
    return world.tables, world.sides, world.departed, scenes


def _lines(commit: Commit, reader: Reader) -> Iterator[tuple[int, str, Line | None]]:
    events, viewer = (event for step in commit.steps for event in step.events), reader.viewer
    numbered = enumerate(list(zip(events, commit.audiences, strict=True)))
    for step in commit.steps:
        if step.command is not None:
            yield -1, step.action, None
        for index, (event, who) in islice(numbered, len(step.events)):
            if may_read(viewer, who) and (line := event.log_line(reader)):
                yield index, step.action, evolve(line, event=event.kind)
