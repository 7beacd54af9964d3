"""Piles of wares, things and money: how they are named, checked, made and moved."""

from collections.abc import Iterable
from dataclasses import field
from decimal import Decimal
from typing import TypeVar

from tischrunde.engine import (
    Command,
    Figure,
    Game,
    Pile,
    Reader,
    Thing,
    ThingId,
    World,
    check_known,
    check_range,
    evolve,
)
from tischrunde.engine.thing import check_things, stacked
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Joined, Localizable, Money, Name, Refusal
from tischrunde.tabletop.inventory import amounts
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH, NoteSet, copy_note

F = TypeVar("F", bound=Figure)


def carried_by(figure: Figure) -> Pile:
    return Pile(dict(figure.items), figure.things, figure.money)


def add_pile(figure: F, pile: Pile) -> F:
    figure = amounts.add_items(figure, pile.items, pile.money)
    return evolve(figure, things=stacked(figure.things + pile.things)) if pile.things else figure


def remove_pile(figure: F, pile: Pile) -> F:
    return add_pile(figure, -pile)


def pile_text(reader: Reader, pile: Pile) -> Localizable:
    wares = (amounts.count_text(reader.ware(key), count) for key, count in pile.items.items())
    things = (amounts.count_text(thing, thing.count) for thing in pile.things)
    return Joined((*wares, *things, Money(pile.money) if pile.money else None))


def check_something(pile: Pile) -> None:
    if not pile:
        raise Refusal("nothing-given", "Name a thing, or an amount other than 0.")


def check_room_for(figure: Figure, pile: Pile) -> None:
    amounts.check_purse_limit(figure, pile.money)
    if pile.things:
        check_things(stacked(figure.things + pile.things))


def find_thing(things: Iterable[Thing], key: ThingId) -> Thing | None:
    return next((thing for thing in things if thing.id == key), None)


def owned_thing(figure: Figure, key: ThingId, count: int = 1) -> Thing:
    """That many pieces of one of the figure's things, or a `Refusal`."""
    thing = find_thing(figure.things, key)
    if thing is None:
        raise Refusal("not-owned", "{name} has no such thing.", name=figure)
    amounts.check_enough(figure, thing, thing.count, count)
    return thing.times(count)


def typed_thing(
    name: str, description: str = "", count: int = 1, worth: Decimal | None = None
) -> Thing:
    """A thing without an id, from words that somebody has typed, or a `Refusal`."""
    name, description = " ".join(name.split()), description.strip()
    thing = Thing(
        name=Name(name, name),
        description=Name(description, description) if description else None,
        count=count,
        worth=worth,
    )
    thing.check()
    amounts.check_money(worth or amounts.NO_MONEY)
    return thing


async def copy_things(game: Game[World], things: Iterable[Thing]) -> tuple[Thing, ...]:
    """Copies with ids and notes of their own, so that changing one leaves its original alone."""
    copies = []
    for thing in things:
        copies.append(evolve(thing, id=game.fresh_id()))
        await copy_note(game, thing.id, copies[-1].id)
    return tuple(copies)


class NewPileCommand(Command):
    """The game master makes a ware, a new thing or money out of nowhere.

    `thing` is a name in free text, to which `description`, `worth` and `note` belong.
    """

    sender = "game master"
    item: str | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY
    thing: str | None = field(default=None, kw_only=True)
    description: str = field(default="", kw_only=True)
    worth: Decimal | None = field(default=None, kw_only=True)
    note: str = field(default="", kw_only=True)

    def checked_pile(self, world: World) -> Pile:
        """What it makes, or a `Refusal`. The thing has no id yet."""
        check_known(world.tables.wares, self.item)
        check_range(1, amounts.MAX_AT_ONCE, self.count)
        amounts.check_money(self.money, least=-amounts.MAX_MONEY)
        check_length(MAX_NOTE_LENGTH, self.note)
        things: tuple[Thing, ...] = ()
        if self.thing is not None:
            things = (typed_thing(self.thing, self.description, self.count, self.worth),)
        elif self.description.strip() or self.note.strip() or self.worth is not None:
            raise Refusal(
                "bad-name", "A description, a worth and a note belong to a thing. Name it."
            )
        pile = Pile({} if self.item is None else {self.item: self.count}, things, self.money)
        check_something(pile)
        return pile

    async def make_pile(self, game: Game[World]) -> Pile:
        pile = self.checked_pile(game.world)
        things = tuple(evolve(thing, id=game.fresh_id()) for thing in pile.things)
        if self.note.strip():
            await NoteSet(things[0].id, Name(self.note, self.note))
        return evolve(pile, things=things)
