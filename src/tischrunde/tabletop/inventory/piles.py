"""Piles of wares, things and money: how they are named, checked, made and moved."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from decimal import Decimal
from typing import Any, TypeVar

from tischrunde.engine import (
    PARTY,
    Command,
    Figure,
    FigureId,
    Game,
    Line,
    Pile,
    Reader,
    Thing,
    ThingId,
    World,
    check_known,
    check_range,
    evolve,
)
from tischrunde.engine.thing import MAX_PIECES, check_things, stacked
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Joined, Localizable, Money, Name, Refusal, _
from tischrunde.tabletop.inventory import amounts
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH, NoteSet, copy_note

F = TypeVar("F", bound=Figure)


def carried_by(figure: Figure) -> Pile:
    return Pile(dict(figure.items), figure.all_things, figure.money)


def add_pile(figure: F, pile: Pile) -> F:
    figure = amounts.add_items(figure, pile.items, pile.money)
    return figure.with_things(stacked(figure.all_things + pile.things)) if pile.things else figure


def remove_pile(figure: F, pile: Pile) -> F:
    return add_pile(figure, -pile)


def entries(pile: Pile) -> Iterator[tuple[str, Pile]]:
    """The money, each thing and each ware as a pile of its own, under a key for its row."""
    if pile.money:
        yield "money", Pile(money=pile.money)
    yield from ((f"thing {thing.id}", Pile(things=(thing,))) for thing in pile.things)
    yield from ((f"ware {key}", Pile({key: count})) for key, count in pile.items.items())


def pieces(entry: Pile) -> int:
    return sum(entry.items.values()) + sum(thing.count for thing in entry.things) or 1


def naming(entry: Pile, count: int | None = None, money: Decimal | None = None) -> dict[str, Any]:
    """The fields by which a command names an entry: all of it, unless a part is given."""
    return {
        "item": next(iter(entry.items), None),
        "thing": entry.things[0].id if entry.things else None,
        "count": pieces(entry) if count is None else count,
        "money": entry.money if money is None else money,
    }


def thing_text(thing: Thing) -> Localizable:
    return amounts.count_text(thing, thing.count)


def worth_text(thing: Thing) -> Localizable | None:
    if thing.worth is None:
        return None
    if thing.count == 1:
        return _("worth {money}", money=Money(thing.worth))
    return _("worth {money} each", money=Money(thing.worth))


def pile_text(reader: Reader, pile: Pile) -> Localizable:
    wares = (amounts.count_text(reader.ware(key), count) for key, count in pile.items.items())
    money = Money(pile.money) if pile.money else None
    return Joined((*wares, *map(thing_text, pile.things), money))


def gain_line(reader: Reader, title: Localizable, figure: FigureId, pile: Pile) -> Line:
    gains = tuple((figure, thing.id) for thing in pile.things)
    return Line(title=title, text=pile_text(reader, pile), gains=gains)


def audience_of_things(world: World, *ids: FigureId) -> tuple[FigureId, ...] | None:
    """Who may read of these figures' things: the players learn of those that the party handles."""
    audience = world.audience_of(*ids)
    with_party = any(world.figures[key].side == PARTY for key in ids)
    return audience if with_party else tuple(k for k in ids if audience is None or k in audience)


def check_something(pile: Pile) -> None:
    if not pile:
        raise Refusal("nothing-given", "Name a thing, or an amount other than 0.")


def check_room_for(figure: Figure, pile: Pile) -> None:
    amounts.check_purse_limit(figure, pile.money)
    if pile.things:
        check_things(stacked(figure.all_things + pile.things))


def find_thing(things: Iterable[Thing], key: ThingId) -> Thing | None:
    return next((thing for thing in things if thing.id == key), None)


def owned_thing(figure: Figure, key: ThingId, count: int = 1) -> Thing:
    """That many pieces of the figure's thing with this id or else this name, or a `Refusal`."""
    named = (thing for thing in figure.all_things if key in (thing.name.de, thing.name.en))
    thing = find_thing(figure.all_things, key) or next(named, None)
    if thing is None:
        raise Refusal("not-owned", "{name} has no such thing.", name=figure)
    check_range(1, MAX_PIECES, count)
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


async def copy_pile(game: Game[World], pile: Pile) -> Pile:
    return evolve(pile, things=await copy_things(game, pile.things))


async def with_own_things(game: Game[World], figure: F) -> F:
    """A copied figure, or one from outside, whose things share no id with any at the table."""
    return evolve(figure, things=await copy_things(game, figure.things))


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
