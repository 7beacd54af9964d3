"""Buying and selling, in the general shop and at a merchant's stall."""

from collections.abc import Iterator
from dataclasses import field
from decimal import Decimal
from typing import Literal

from tischrunde.engine import (
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Pile,
    Reader,
    Stall,
    Stocked,
    Thing,
    Waivable,
    World,
    check_known,
    check_range,
    evolve,
)
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.rulebook import BaseTables, Good
from tischrunde.tabletop.inventory import amounts, piles, stalls
from tischrunde.tabletop.inventory.amounts import NO_MONEY, count_text
from tischrunde.tabletop.inventory.light import put_out_without_lamp
from tischrunde.tabletop.inventory.piles import audience_of_things
from tischrunde.tabletop.inventory.prices import Article, Prices, rounded_down, rounded_up


def bundle_of(article: Article) -> int:
    return article.bundle if isinstance(article, Good) else 1


def gear_cost(tables: BaseTables, figure: Figure) -> Decimal:
    """The price of all that a figure owns, by started bundles. What is not for sale is free."""
    wares = ((tables.wares[key], count) for key, count in figure.items.items())
    return Decimal(sum((w.price or 0) * -(-count // bundle_of(w)) for w, count in wares))


def lot_of(item: str, thing: Thing | None, pieces: int) -> Pile:
    """So many pieces of the thing, or else of the ware with this key."""
    return Pile(things=(thing.times(pieces),)) if thing else Pile({item: pieces})


def has_shop(world: World, figure: Figure) -> bool:
    """Whether the general shop is open where the figure is. Outside all scenes it always is."""
    scene = world.scenes.get(figure.scene or "")
    return scene is None or scene.shop_open


def check_counter(world: World, figure: Figure, merchant: FigureId | None) -> None:
    """Refuse a figure that cannot deal there at all just now. The game master may waive it."""
    amounts.check_can_trade(world, figure)
    if merchant is not None:
        stalls.check_served(world, merchant, figure)
    elif not has_shop(world, figure):
        raise Waivable("shop-closed", "There is no shop in this scene.")


class Traded(Event):
    """Pieces of a ware or thing that went one way, and money that went the other."""

    figure: FigureId
    item: str
    count: int
    merchant: FigureId | None = field(default=None, kw_only=True)
    thing: Thing | None = field(default=None, kw_only=True)
    """One piece of it, if `item` is a thing's id."""

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return audience_of_things(world, self.figure) if self.thing else super().audience(world)

    def _applied(self, world: World, pieces: int, money: Decimal) -> World:
        """The world in which the figure has so many pieces and so much money more."""
        gain = evolve(lot_of(self.item, self.thing, pieces), money=money)
        figure = piles.add_pile(world.figures[self.figure], gain)
        if self.merchant is not None:
            stall = world.stalls[self.merchant]
            entry = stall.stock.get(self.item) or Stocked(count=0, thing=self.thing)
            stall = stall.with_entry(self.item, evolve(entry, count=entry.count - pieces))
            if stall.purse is not None:
                purse = min(max(stall.purse - money, NO_MONEY), Decimal(amounts.MAX_MONEY))
                stall = evolve(stall, purse=purse)
            world = world.with_played_stall(self.merchant, stall)
        return world.with_figure(figure)

    def recap_line(self, reader: Reader) -> Localizable | None:
        """Only a deal with somebody is part of the story, and not the general shop."""
        if self.merchant is None or (line := self.log_line(reader)) is None:
            return None
        return Joined((line.title, self._lot(reader)), ": ")

    def _lot(self, reader: Reader) -> Localizable:
        return count_text(self.thing or reader.ware(self.item), self.count)

    def _receipt(self, reader: Reader, money: Decimal) -> Localizable:
        return Joined((self._lot(reader), Money(money)), " · ")


class Bought(Traded, kind="bought"):
    paid: Decimal

    def apply(self, world: World) -> World:
        return self._applied(world, self.count, -self.paid)

    def log_line(self, reader: Reader) -> Line:
        name, title = reader.name(self.figure), _("{name} buys", name=reader.name(self.figure))
        if self.merchant:
            title = _("{name} buys from {merchant}", name=name, merchant=reader.name(self.merchant))
        return Line(title=title, text=self._receipt(reader, self.paid))


class Sold(Traded, kind="sold"):
    earned: Decimal

    def apply(self, world: World) -> World:
        return self._applied(world, -self.count, self.earned)

    def log_line(self, reader: Reader) -> Line:
        name, title = reader.name(self.figure), _("{name} sells", name=reader.name(self.figure))
        if self.merchant:
            title = _("{name} sells to {merchant}", name=name, merchant=reader.name(self.merchant))
        return Line(title=title, text=self._receipt(reader, self.earned))


class Deal(FigureCommand[W]):
    """A deal with the general shop or a `merchant`. `item` is a ware's key or a thing's id."""

    item: str
    count: int = 1
    price: Decimal | None = None
    """The price of one bundle, in place of the usual one. Only the game master may name one."""
    merchant: FigureId | None = field(default=None, kw_only=True)
    agreed: Decimal | None = field(default=None, kw_only=True)
    """The sum that the customer was shown. A worse one is refused."""

    @property
    def sender(self) -> Literal["player", "game master"]:  # type: ignore[override]
        return "player" if self.price is None else "game master"

    def stall(self, world: World) -> Stall | None:
        return None if self.merchant is None else stalls.stall_of(world, self.merchant)

    def prices(self, world: World) -> Prices:
        return Prices(world.tables, self.stall(world))

    def check(self, world: W) -> None:
        figure, stall = world.figure(self.figure), self.stall(world)
        if self.merchant == self.figure:
            raise Refusal("no-change", "That would change nothing.")
        check_range(1, amounts.MAX_AT_ONCE, self.count)
        for money in (self.price, self.agreed):
            if money is not None:
                amounts.check_money(money)
        # A player's view of a shut stall has no stock and no prices to check the terms against.
        if stall and not stall.stock and not self.overrule:
            check_counter(world, figure, self.merchant)
        self.check_terms(world, figure)
        if not self.overrule and (objections := list(self.objections(world, figure))):
            raise Waivable.together(objections)

    def check_terms(self, world: W, figure: Figure) -> None:
        """Refuse what not even the game master can allow."""
        raise NotImplementedError

    def objections(self, world: W, figure: Figure) -> Iterator[Waivable]:
        """All that the game master would waive at once by allowing it."""
        try:
            check_counter(world, figure, self.merchant)
        except Waivable as objection:
            yield objection


def _price_changed(now: Decimal) -> Refusal:
    return Refusal("price-changed", "The price has just changed. It is now {now}.", now=Money(now))


class Buy(Deal[W]):
    """Buy `count` bundles. If it is overruled, the buyer pays no more than the purse holds.

    A merchant's last bundle may be short, and costs its share.
    A rule set's subclass has a `kind`, and may put the purchase to use.
    """

    def article(self, world: World) -> Article:
        if self.merchant is None:
            check_known(world.tables.wares, self.item)
            return world.tables.wares[self.item]
        return stalls.article_of(world, self.item, stalls.entry_of(world, self.merchant, self.item))

    def pieces(self, world: World) -> int:
        wanted, stall = self.count * bundle_of(self.article(world)), self.stall(world)
        return min(wanted, stall.stock[self.item].count) if stall else wanted

    def cost(self, world: World) -> Decimal:
        """The whole price: what is asked, unless the game master named a price."""
        article = self.article(world)
        price = self.prices(world).asked(article) if self.price is None else self.price
        return rounded_up((price or NO_MONEY) * self.pieces(world) / bundle_of(article))

    def check_terms(self, world: W, figure: Figure) -> None:
        article, cost = self.article(world), self.cost(world)
        if self.merchant is not None:
            fewest = (self.count - 1) * bundle_of(article) + 1
            stalls.check_in_stock(world, self.merchant, article, fewest)
        if isinstance(article, Thing):
            piles.check_room_for(figure, Pile(things=(article,)))
        if self.agreed is not None and cost > self.agreed:
            raise _price_changed(cost)

    def objections(self, world: W, figure: Figure) -> Iterator[Waivable]:
        yield from super().objections(world, figure)
        article, prices, cost = self.article(world), self.prices(world), self.cost(world)
        if self.price is None and not prices.for_sale(article):
            yield Waivable("not-for-sale", "{ware} is not for sale.", ware=article)
        if prices.stall and not prices.stall.stock[self.item].on_show:
            yield Waivable("under-the-counter", "{ware} is under the counter.", ware=article)
        if cost > figure.money:
            yield Waivable(
                "too-poor",
                "That costs {cost}, and {name} has only {money}.",
                cost=Money(cost),
                name=figure,
                money=Money(figure.money),
            )

    async def run(self, game: Game[W]) -> None:
        world = game.world
        paid = min(self.cost(world), world.figures[self.figure].money)
        thing = _as_thing(self.article(world))
        await Bought(
            self.figure, self.item, self.pieces(world), paid, merchant=self.merchant, thing=thing
        )

    def petition_text(self, view: World) -> Localizable:
        name = view.figure(self.figure)
        try:
            what = count_text(self.article(view), self.pieces(view))
        except Refusal:  # A stall that is shut shows nothing.
            what = count_text(view.tables.wares.get(self.item, self.item), self.count)
        return _("{name} wants to buy: {what}", name=name, what=what)


class Sell(Deal[World], kind="sell"):
    """Sell `count` pieces, not bundles, so that the rest of a bundle can be sold.

    If it is overruled, the seller gets the whole price even from a merchant who lacks it.
    """

    def article(self, world: World) -> Article:
        if thing := piles.find_thing(world.figure(self.figure).all_things, self.item):
            return thing
        check_known(world.tables.wares, self.item)
        return world.tables.wares[self.item]

    def proceeds(self, world: World) -> Decimal:
        article = self.article(world)
        price = self.prices(world).offered(article) if self.price is None else self.price
        return rounded_down((price or NO_MONEY) * self.count / bundle_of(article))

    def check_terms(self, world: World, figure: Figure) -> None:
        article = self.article(world)
        owned = article.count if isinstance(article, Thing) else figure.items.get(self.item, 0)
        amounts.check_enough(figure, article, owned, self.count)
        amounts.check_purse_limit(figure, proceeds := self.proceeds(world))
        if self.agreed is not None and proceeds < self.agreed:
            raise _price_changed(proceeds)
        if self.merchant is not None:
            stalls.check_room(world.stalls[self.merchant], self.item)

    def objections(self, world: World, figure: Figure) -> Iterator[Waivable]:
        yield from super().objections(world, figure)
        article, stall, proceeds = self.article(world), self.stall(world), self.proceeds(world)
        if self.price is None and self.prices(world).offered(article) is None:
            yield Waivable(
                "no-price", "{ware} has no price. The game master can name one.", ware=article
            )
        # It does not say what the purse holds.
        if stall and stall.purse is not None and proceeds > stall.purse:
            yield Waivable(
                "cannot-pay",
                "{name} does not have the {money} to pay for that.",
                name=world.figure(self.merchant or ""),
                money=Money(proceeds),
            )

    async def run(self, game: Game[World]) -> None:
        earned, thing = self.proceeds(game.world), _as_thing(self.article(game.world))
        await Sold(self.figure, self.item, self.count, earned, merchant=self.merchant, thing=thing)
        await put_out_without_lamp(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        figure = view.figure(self.figure)
        thing = piles.find_thing(figure.all_things, self.item)
        what = count_text(thing or view.tables.wares.get(self.item, self.item), self.count)
        return _("{name} wants to sell: {what}", name=figure, what=what)


def _as_thing(article: Article) -> Thing | None:
    return article.times(1) if isinstance(article, Thing) else None
