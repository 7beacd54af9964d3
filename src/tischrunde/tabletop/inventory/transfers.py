"""Things and money that change hands without a price: gifts, grants and loot."""

from collections.abc import Mapping
from decimal import Decimal

from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Waivable,
    World,
    check_known,
    check_range,
)
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.tabletop.inventory import amounts
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.light import put_out_without_lamp
from tischrunde.tabletop.petition_texts import name_or_somebody


class HandedOver(Event, kind="handed-over"):
    figure: FigureId
    target: FigureId
    items: Mapping[str, int]
    money: Decimal
    looted: bool = False

    def apply(self, world: World) -> World:
        giver = amounts.remove_items(world.figures[self.figure], self.items, self.money)
        taker = amounts.add_items(world.figures[self.target], self.items, self.money)
        return world.with_figure(giver).with_figure(taker)

    def log_line(self, reader: Reader) -> Line:
        giver, taker = reader.name(self.figure), reader.name(self.target)
        title = (
            _("{taker} takes from {giver}", giver=giver, taker=taker)
            if self.looted
            else _("{giver} gives to {taker}", giver=giver, taker=taker)
        )
        return Line(title=title, text=amounts.items_text(reader, self.items, self.money))


class Granted(PrivateFigureEvent, kind="granted"):
    items: Mapping[str, int]
    money: Decimal

    def changed(self, figure: Figure) -> Figure:
        return amounts.add_items(figure, self.items, self.money)

    def private_line(self, reader: Reader) -> Line:
        title = _("{name} receives", name=reader.name(self.figure))
        return Line(title=title, text=amounts.items_text(reader, self.items, self.money))


def _items(item: str | None, count: int) -> dict[str, int]:
    return {} if item is None else {item: count}


def _check_something(item: str | None, money: Decimal) -> None:
    if item is None and not money:
        raise Refusal("nothing-given", "Name a thing, or an amount other than 0.")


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

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        target = _other(world, figure, self.target, overrule=self.overrule)
        amounts.check_money(self.money)
        _check_something(self.item, self.money)
        _check_purse(figure, self.money)
        amounts.check_purse_limit(target, self.money)
        if self.item is not None:
            amounts.check_owned(world, figure, self.item, self.count)
        if not self.overrule:
            amounts.check_can_trade(world, figure)
            amounts.check_approved(target)

    async def run(self, game: Game[World]) -> None:
        await HandedOver(self.figure, self.target, _items(self.item, self.count), self.money)
        await put_out_without_lamp(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        wares = self.item and count_text(view.tables.wares.get(self.item, self.item), self.count)
        what = Joined((wares, Money(self.money) if self.money else None))
        return _("{name} wants to give {target}: {what}", name=name, target=target, what=what)


class Grant(Command, kind="grant"):
    """Give a figure things or money out of nowhere. A negative amount takes money away."""

    sender = "game master"
    figure: FigureId
    item: str | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_known(world.tables.wares, self.item)
        check_range(1, amounts.MAX_AT_ONCE, self.count)
        amounts.check_money(self.money, least=-amounts.MAX_MONEY)
        _check_something(self.item, self.money)
        _check_purse(figure, -self.money)
        amounts.check_purse_limit(figure, self.money)

    async def run(self, game: Game[World]) -> None:
        await Granted(self.figure, _items(self.item, self.count), self.money)


def lootable(world: World, looter: Figure) -> list[Figure]:
    """The fallen of other sides in this scene who have something on them, or may have."""
    others = (f for f in world.figures.values() if f.side != looter.side and not f.hidden)
    fallen = (f for f in others if f.scene == world.shown and not f.up)
    return [f for f in fallen if f.items or f.money or f.veiled]


class Loot(FigureCommand, kind="loot"):
    """Take all that a fallen figure has."""

    target: FigureId

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        target = _other(world, figure, self.target, overrule=self.overrule)
        if not self.overrule:
            amounts.check_can_trade(world, figure)
            if target.up or target.side == figure.side:
                raise Waivable("not-fallen", "Only fallen enemies can be searched.")
        if target.veiled:
            raise Waivable(
                "secret-loot",
                "Looting {name} needs permission, because its values are secret.",
                name=target,
            )
        if not target.items and not target.money:
            raise Refusal("nothing-there", "{name} has nothing to take.", name=target)
        amounts.check_purse_limit(figure, target.money)

    async def run(self, game: Game[World]) -> None:
        fallen = game.world.figures[self.target]
        await HandedOver(self.target, self.figure, dict(fallen.items), fallen.money, looted=True)
        await put_out_without_lamp(game, self.target)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        return _("{name} wants to search {target}", name=name, target=target)
