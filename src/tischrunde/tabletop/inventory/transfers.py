"""Things and money that change hands without a price: gifts, grants and loot."""

from collections.abc import Mapping
from dataclasses import field
from decimal import Decimal

from tischrunde.engine import (
    ONLOOKER,
    PARTY,
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Pile,
    PrivateFigureEvent,
    Reader,
    Thing,
    ThingId,
    Waivable,
    World,
)
from tischrunde.i18n import Localizable, Money, Refusal, _
from tischrunde.tabletop.inventory import amounts, piles, stalls
from tischrunde.tabletop.inventory.light import put_out_without_lamp
from tischrunde.tabletop.petition_texts import name_or_somebody


class HandedOver(Event, kind="handed-over"):
    figure: FigureId
    target: FigureId
    items: Mapping[str, int]
    money: Decimal
    looted: bool = False
    things: tuple[Thing, ...] = ()

    @property
    def pile(self) -> Pile:
        return Pile(self.items, self.things, self.money)

    def apply(self, world: World) -> World:
        giver = piles.remove_pile(world.figures[self.figure], self.pile)
        taker = piles.add_pile(world.figures[self.target], self.pile)
        return world.with_figure(giver).with_figure(taker)

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        both = self.figure, self.target
        return piles.audience_of_things(world, *both) if self.things else world.audience_of(*both)

    def log_line(self, reader: Reader) -> Line:
        giver, taker = reader.name(self.figure), reader.name(self.target)
        title = (
            _("{taker} takes from {giver}", giver=giver, taker=taker)
            if self.looted
            else _("{giver} gives to {taker}", giver=giver, taker=taker)
        )
        return piles.gain_line(reader, title, self.target, self.pile)

    def recap_line(self, reader: Reader) -> Localizable | None:
        """What the party gets from others, or gives them. Its own swaps are no story."""
        giver, taker = reader.figure(self.figure), reader.figure(self.target)
        what = piles.pile_text(reader, self.pile)
        if (giver.side == PARTY) == (taker.side == PARTY):
            return None
        if self.looted:
            return _("{name} finds: {what}.", name=taker, what=what)
        return _("{giver} gives to {taker}: {what}.", giver=giver, taker=taker, what=what)


class Granted(PrivateFigureEvent, kind="granted"):
    items: Mapping[str, int]
    money: Decimal
    things: tuple[Thing, ...] = ()

    @property
    def pile(self) -> Pile:
        return Pile(self.items, self.things, self.money)

    def changed(self, figure: Figure) -> Figure:
        return piles.add_pile(figure, self.pile)

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return (
            piles.audience_of_things(world, self.figure) if self.things else super().audience(world)
        )

    def log_line(self, reader: Reader) -> Line | None:
        """Filling a person's pockets with things is preparation, and gets no line."""
        figure = reader.figure(self.figure)
        if self.things and figure.creature and figure.side != PARTY:
            return None
        return super().log_line(reader)

    def private_line(self, reader: Reader) -> Line:
        title = _("{name} receives", name=reader.name(self.figure))
        return piles.gain_line(reader, title, self.figure, self.pile)

    def recap_line(self, reader: Reader) -> Localizable | None:
        figure = reader.figure(self.figure)
        if figure.side != PARTY or self.money < 0 or not reader.knows(self.figure):
            return None
        return _("{name} receives: {what}.", name=figure, what=piles.pile_text(reader, self.pile))


def _check_purse(figure: Figure, money: Decimal) -> None:
    if money > figure.money:
        has = Money(figure.money)
        raise Refusal("too-poor", "{name} has only {money}.", name=figure, money=has)


def _other(world: World, figure: Figure, other: FigureId, *, overrule: bool) -> Figure:
    """The other figure of a transfer. A hidden one gets the same refusal as a missing one."""
    found = world.figure(other)
    if found.id == figure.id:
        raise Refusal("no-change", "That would change nothing.")
    if world.audience_of(other) is not None and not overrule:
        raise Waivable("no-such-figure", "That figure is not at the table.")
    return found


class Give(FigureCommand, kind="give"):
    target: FigureId
    item: str | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY
    thing: ThingId | None = field(default=None, kw_only=True)

    def pile(self, world: World) -> Pile:
        figure = world.figure(self.figure)
        things = () if self.thing is None else (piles.owned_thing(figure, self.thing, self.count),)
        return Pile({} if self.item is None else {self.item: self.count}, things, self.money)

    def check(self, world: World) -> None:
        figure, pile = world.figure(self.figure), self.pile(world)
        target = _other(world, figure, self.target, overrule=self.overrule)
        amounts.check_money(self.money)
        piles.check_something(pile)
        _check_purse(figure, self.money)
        piles.check_room_for(target, pile)
        if self.item is not None:
            amounts.check_owned(world, figure, self.item, self.count)
        if not self.overrule:
            amounts.check_can_trade(world, figure)
            amounts.check_approved(target)

    async def run(self, game: Game[World]) -> None:
        pile = self.pile(game.world)
        await HandedOver(self.figure, self.target, pile.items, pile.money, things=pile.things)
        await put_out_without_lamp(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        what = piles.pile_text(Reader(view, ONLOOKER), self.pile(view))
        return _("{name} wants to give {target}: {what}", name=name, target=target, what=what)


class _ForFigure(Command):
    figure: FigureId


class Grant(piles.NewPileCommand, _ForFigure, kind="grant"):
    """Give a figure a ware, a new thing or money. A negative amount takes money away."""

    def check(self, world: World) -> None:
        figure, pile = world.figure(self.figure), self.checked_pile(world)
        _check_purse(figure, -self.money)
        piles.check_room_for(figure, pile)

    async def run(self, game: Game[World]) -> None:
        pile = await self.make_pile(game)
        await Granted(self.figure, pile.items, pile.money, pile.things)


def lootable(world: World, looter: Figure) -> list[Figure]:
    """The fallen in this scene, other than friends, who have something on them, or may have."""
    others = (f for f in world.figures.values() if not (world.are_friends(f, looter) or f.hidden))
    fallen = (f for f in others if f.scene == world.shown and not f.up)
    return [f for f in fallen if piles.carried_by(f) or f.veiled or f.id in world.stalls]


class Loot(FigureCommand, kind="loot"):
    """Take all that a fallen figure has. For a merchant that includes stock and purse."""

    target: FigureId

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        target = _other(world, figure, self.target, overrule=self.overrule)
        if not self.overrule:
            amounts.check_can_trade(world, figure)
            if target.up or world.are_friends(figure, target):
                raise Waivable("not-fallen", "Only fallen enemies can be searched.")
        stall = world.stalls.get(target.id)
        if target.veiled or (stall and stall.purse is None and not self.overrule):
            raise Waivable(
                "secret-loot",
                "Looting {name} needs permission, because its values are secret.",
                name=target,
            )
        spoils = stalls.all_owned(world, target)
        if not spoils:
            raise Refusal("nothing-there", "{name} has nothing to take.", name=target)
        piles.check_room_for(figure, spoils)

    async def run(self, game: Game[World]) -> None:
        if self.target in game.world.stalls:
            await stalls.StallEmptied(self.target)
        pile = piles.carried_by(game.world.figures[self.target])
        await HandedOver(
            self.target, self.figure, pile.items, pile.money, looted=True, things=pile.things
        )
        await put_out_without_lamp(game, self.target)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        return _("{name} wants to search {target}", name=name, target=target)
