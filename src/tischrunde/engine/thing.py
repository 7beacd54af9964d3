"""Things in free text, which need no row in the rules, and piles of wares, things and money."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from tischrunde.engine.copying import evolve
from tischrunde.engine.validation import check_length, check_name, check_range
from tischrunde.i18n import Language, Name, Refusal

ThingId: TypeAlias = str

MAX_DESCRIPTION_LENGTH = 2_000
MAX_THINGS = 200
MAX_PIECES = 999_999


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A key, a letter or a heap of pearls. The game master's note on it is in `World.notes`.

    The parts of a split stack keep its id. So they share its note, and join when they meet again.
    """

    id: ThingId = ""
    name: Name
    description: Name | None = None
    count: int = 1
    worth: Decimal | None = None
    """What one piece is worth."""

    def localize(self, language: Language) -> str:
        return language(self.name)

    def times(self, count: int) -> Thing:
        return evolve(self, count=count)

    def check(self) -> None:
        check_name(self.name.de, self.name.en)
        check_range(1, MAX_PIECES, self.count)
        check_range(0, 10**9, self.worth or 0)
        if self.description:
            check_length(MAX_DESCRIPTION_LENGTH, self.description.de)
            check_length(MAX_DESCRIPTION_LENGTH, self.description.en)


def check_things(things: tuple[Thing, ...]) -> None:
    """Refuse what one figure or one pile cannot hold."""
    if len(things) > MAX_THINGS:
        raise Refusal(
            "too-many-things",
            "A figure or a treasure holds at most {most} different things. Take some away first.",
            most=MAX_THINGS,
        )
    for thing in things:
        thing.check()


def stacked(things: Iterable[Thing]) -> tuple[Thing, ...]:
    """One stack for each id. A negative count takes pieces away, and empty stacks drop out."""
    stacks: dict[ThingId, Thing] = {}
    for thing in things:
        stack = stacks.get(thing.id)
        stacks[thing.id] = stack.times(stack.count + thing.count) if stack else thing
    return tuple(stack for stack in stacks.values() if stack.count > 0)


@dataclass(frozen=True)
class Pile:
    """Wares, things and money that lie together or change hands together."""

    items: Mapping[str, int] = field(default_factory=dict)
    things: tuple[Thing, ...] = ()
    money: Decimal = Decimal(0)

    def __bool__(self) -> bool:
        return bool(self.items or self.things or self.money)

    def __add__(self, other: Pile) -> Pile:
        items = Counter(self.items) + Counter(other.items)
        return Pile(dict(items), stacked(self.things + other.things), self.money + other.money)

    def without_debt(self) -> Pile:
        """A copy with no money, if more was taken away than there was."""
        return evolve(self, money=max(self.money, Decimal(0)))

    def __neg__(self) -> Pile:
        items = {key: -count for key, count in self.items.items()}
        return Pile(items, tuple(thing.times(-thing.count) for thing in self.things), -self.money)

    def __sub__(self, other: Pile) -> Pile:
        return self + -other
