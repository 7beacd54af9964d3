"""Buying and selling, and the prices for both."""

from decimal import ROUND_DOWN, Decimal
from typing import Literal

from tischrunde.engine import (
    Figure,
    FigureCommand,
    FigureEvent,
    Game,
    Line,
    Reader,
    Waivable,
    World,
    check_known,
    check_range,
)
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.rulebook import BaseTables, Good, Ware
from tischrunde.rulebook.tables.goods import TradeRulings
from tischrunde.tabletop.inventory import amounts
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.light import put_out_without_lamp


def bundle_of(ware: Ware) -> int:
    return ware.bundle if isinstance(ware, Good) else 1


def gear_cost(tables: BaseTables, figure: Figure) -> Decimal:
    """The price of all that a figure owns, by started bundles. What is not for sale is free."""
    wares = ((tables.wares[key], count) for key, count in figure.items.items())
    return Decimal(sum((w.price or 0) * -(-count // bundle_of(w)) for w, count in wares))


def resale_percent(tables: BaseTables) -> int:
    rulings = dict(tables)["rulings"]
    assert isinstance(rulings, TradeRulings)
    return rulings.resale_percent


class Bought(FigureEvent, kind="bought"):
    item: str
    count: int
    paid: Decimal

    def changed(self, figure: Figure) -> Figure:
        return amounts.add_items(figure, {self.item: self.count}, -self.paid)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} buys", name=reader.name(self.figure))
        return Line(title=title, text=_receipt(reader, self.item, self.count, self.paid))


class Sold(FigureEvent, kind="sold"):
    item: str
    count: int
    earned: Decimal

    def changed(self, figure: Figure) -> Figure:
        return amounts.remove_items(figure, {self.item: self.count}, -self.earned)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} sells", name=reader.name(self.figure))
        return Line(title=title, text=_receipt(reader, self.item, self.count, self.earned))


def _receipt(reader: Reader, item: str, count: int, money: Decimal) -> Localizable:
    return Joined((amounts.count_text(reader.ware(item), count), Money(money)), " · ")


class Deal(FigureCommand[W]):
    item: str
    count: int = 1
    price: Decimal | None = None
    """The price of one bundle, in place of the list's. Only the game master may name one."""

    @property
    def sender(self) -> Literal["player", "game master"]:  # type: ignore[override]
        return "player" if self.price is None else "game master"

    def check(self, world: W) -> None:
        figure = world.figure(self.figure)
        check_known(world.tables.wares, self.item)
        check_range(1, amounts.MAX_AT_ONCE, self.count)
        if self.price is not None:
            amounts.check_money(self.price)
        if not self.overrule:
            amounts.check_can_trade(world, figure)


class Buy(Deal[W]):
    """Buy `count` bundles. If it is overruled, the buyer pays no more than the purse holds.

    A rule set's subclass has a `kind`, and may put the purchase to use.
    """

    def cost(self, world: W) -> Decimal:
        """The whole price: the row's `price` in the tables, unless the game master named one."""
        listed = world.tables.wares[self.item].price or amounts.NO_MONEY
        return self.count * (listed if self.price is None else self.price)

    def check(self, world: W) -> None:
        super().check(world)
        if self.overrule:
            return
        figure, ware = world.figures[self.figure], world.tables.wares[self.item]
        if self.price is None and (ware.price is None or ware.retired):
            raise Waivable("not-for-sale", "{ware} is not for sale.", ware=ware)
        if (cost := self.cost(world)) > figure.money:
            raise Waivable(
                "too-poor",
                "That costs {cost}, and {name} has only {money}.",
                cost=Money(cost),
                name=figure,
                money=Money(figure.money),
            )

    async def run(self, game: Game[W]) -> None:
        world = game.world
        pieces = self.count * bundle_of(world.tables.wares[self.item])
        paid = min(self.cost(world), world.figures[self.figure].money)
        await Bought(self.figure, self.item, pieces, paid)

    def petition_text(self, view: World) -> Localizable:
        ware = view.tables.wares[self.item]
        what = count_text(ware, self.count * bundle_of(ware))
        return _("{name} wants to buy: {what}", name=view.figure(self.figure), what=what)


def resale_price(tables: BaseTables, item: str) -> Decimal | None:
    """What a shop pays for one bundle."""
    price = tables.wares[item].price
    return None if price is None else _in_coins(price * resale_percent(tables) / 100)


def _in_coins(amount: Decimal) -> Decimal:
    return amount.quantize(amounts.SMALLEST_COIN, ROUND_DOWN)


class Sell(Deal[World], kind="sell"):
    """Sell `count` pieces, not bundles, so that the rest of a bundle can be sold."""

    def proceeds(self, world: World) -> Decimal:
        price = resale_price(world.tables, self.item) if self.price is None else self.price
        bundle = bundle_of(world.tables.wares[self.item])
        return _in_coins((price or amounts.NO_MONEY) * self.count / bundle)

    def check(self, world: World) -> None:
        super().check(world)
        figure, ware = world.figures[self.figure], world.tables.wares[self.item]
        amounts.check_owned(world, figure, self.item, self.count)
        if self.price is None and ware.price is None and not self.overrule:
            raise Waivable(
                "no-price", "{ware} has no price. The game master can name one.", ware=ware
            )
        amounts.check_purse_limit(figure, self.proceeds(world))

    async def run(self, game: Game[World]) -> None:
        await Sold(self.figure, self.item, self.count, self.proceeds(game.world))
        await put_out_without_lamp(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        what = count_text(view.tables.wares.get(self.item, self.item), self.count)
        return _("{name} wants to sell: {what}", name=view.figure(self.figure), what=what)
