"""What the readers of an adventure's parts share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol, TypeVar

from tischrunde.board import Picture
from tischrunde.engine import Pile, RuleSet, Thing, World
from tischrunde.i18n import Name
from tischrunde.rulebook import Location
from tischrunde.tabletop.adventures.file.entries import NotedThing, PileEntry

T = TypeVar("T")


class Pictures(Protocol):
    def prepare(self, source: str | bytes, use: str) -> Picture:
        """A picture that comes with the file, by its name or as its bytes, or a `Refusal`."""


@dataclass
class Context:
    ruleset: RuleSet[Any]
    world: World
    """An empty world with the tables under which the adventure is read."""
    pictures: Pictures
    notes: dict[str, Name] = field(default_factory=dict)
    _numbers: Iterator[int] = field(default_factory=count)

    def new_id(self, note: Name | None = None) -> str:
        key = str(next(self._numbers))
        if note:
            self.notes[key] = note
        return key

    def thing(self, entry: NotedThing) -> Thing:
        return Thing(
            id=self.new_id(entry.note),
            name=entry.name,
            description=entry.description,
            count=entry.count,
            worth=entry.worth,
        )

    def pile(self, entry: PileEntry) -> Pile:
        return Pile(entry.items, tuple(map(self.thing, entry.things)), entry.money)


def located(entries: Sequence[T], location: Location) -> Iterator[tuple[T, Location]]:
    """Each entry of a list with its place in the file, counted from 1."""
    return ((entry, location / str(number)) for number, entry in enumerate(entries, 1))
