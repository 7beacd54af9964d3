"""The log as one seat reads it. Sentences are made here, from events, on each reading."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tischrunde.campaign.commits import Commit
from tischrunde.engine import Line, Reader


@dataclass(frozen=True)
class Entry:
    """A card of the log: one titled line and the lines of the same action that follow it."""

    id: str
    commit: int
    lines: tuple[Line, ...]


def entries(backwards: Iterable[Commit], reader: Reader) -> Iterator[Entry]:
    """Newest first, and only as far back as the caller reads."""
    untitled: dict[str, list[Line]] = {}
    for commit in backwards:
        for index, action, line in reversed(list(_lines(commit, reader))):
            untitled[action] = [line, *untitled.get(action, ())]
            if line.title is not None:
                yield Entry(f"{commit.id}.{index}", commit.id, tuple(untitled.pop(action)))
        for step in commit.steps:
            if step.command is not None and step.action in untitled:
                yield Entry(step.action, commit.id, tuple(untitled.pop(step.action)))


def _lines(commit: Commit, reader: Reader) -> Iterator[tuple[int, str, Line]]:
    happened = ((step.action, event) for step in commit.steps for event in step.events)
    viewer = reader.viewer
    for index, ((action, event), who) in enumerate(zip(happened, commit.audiences, strict=True)):
        may_read = who is None or viewer.game_master or any(map(viewer.plays, who))
        if may_read and (line := event.tell(reader)):
            yield index, action, line
