"""The game master makes a merchant, stocks the stall, and settles what haggling has won."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Reader,
    Stall,
    Stocked,
    World,
    check_known,
    check_range,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Ware, fold, parse_number
from tischrunde.tabletop.inventory import stalls
from tischrunde.tabletop.inventory.amounts import MAX_AT_ONCE, check_money
from tischrunde.tabletop.inventory.piles import typed_thing
from tischrunde.tabletop.inventory.trade import bundle_of
from tischrunde.tabletop.typed_text import list_entries

NEW_STALL = Stall(purse=Decimal(200))
USUAL_COUNT = 5
MAX_PERCENT = 1_000
MAX_DISCOUNT = 50
TYPED = re.compile(r"(?:(\d{1,9})\s*[x×]?\s+)?(.*?)(?:\(\s*(\d[\d.,]*)\s*[A-Za-z]{0,2}\))?")
"""A count, a name and a price, as in "3 × Silver comb (12)". Only the name is needed."""
PLURALS = ("", "s", "es", "e", "n", "en", "er")


class StallSet(GameMasterEvent, kind="stall-set"):
    figure: FigureId
    open: bool
    percent: int
    purse: Decimal | None

    def apply(self, world: World) -> World:
        old = world.stalls.get(self.figure, Stall())
        new = evolve(old, open=self.open, percent=self.percent, purse=self.purse)
        if unplayed := world.unplayed_stalls.get(self.figure):
            purse = unplayed.purse if self.purse == old.purse else self.purse
            edited = evolve(new, stock=unplayed.stock, purse=purse)
            world = world.with_unplayed_stall(self.figure, edited)
        return world.with_stall(self.figure, new)


class StallRemoved(GameMasterEvent, kind="stall-removed"):
    figure: FigureId

    def apply(self, world: World) -> World:
        return world.with_stall(self.figure, None).with_unplayed_stall(self.figure, None)


class Haggled(Event, kind="haggled"):
    figure: FigureId
    discount: int
    told: bool
    """False if no player could see the stall, so that it was preparation."""

    def apply(self, world: World) -> World:
        stall = evolve(world.stalls[self.figure], discount=self.discount)
        return world.with_stall(self.figure, stall)

    def log_line(self, reader: Reader) -> Line | None:
        if not self.told:
            return None
        title = _("{name} names new prices", name=reader.name(self.figure))
        return Line(title=title, text=discount_text(self.discount))


def discount_text(discount: int) -> Localizable:
    if discount > 0:
        return _("{percent}% cheaper", percent=discount)
    return _("{percent}% dearer", percent=-discount) if discount else _("The usual prices")


class SetStall(Command, kind="set-stall"):
    """Make a figure a merchant, or change its stall. What is not named stays as it is."""

    sender = "game master"
    figure: FigureId
    open: bool | None = None
    percent: int | None = None
    purse: Decimal | None = None

    def check(self, world: World) -> None:
        world.figure(self.figure)
        if self.percent is not None:
            check_range(1, MAX_PERCENT, self.percent)
        if self.purse is not None:
            check_money(self.purse)

    async def run(self, game: Game[World]) -> None:
        old = game.world.stalls.get(self.figure, NEW_STALL)
        await StallSet(
            self.figure,
            old.open if self.open is None else self.open,
            self.percent or old.percent,
            old.purse if self.purse is None else self.purse,
        )


async def set_up_stall(game: Game[World], merchant: FigureId, stall: Stall) -> None:
    """Give a figure this stall in place of any that it has."""
    if merchant in game.world.stalls:
        await StallRemoved(merchant)
    await StallSet(merchant, stall.open, stall.percent, stall.purse)
    await stalls.StockSet(merchant, stall.stock)


class StallCommand(Command):
    """The game master's command on a figure that has to be a merchant."""

    sender = "game master"
    figure: FigureId

    def check(self, world: World) -> None:
        stalls.stall_of(world, self.figure)


class RemoveStall(StallCommand, kind="remove-stall"):
    """The figure is no longer a merchant. Its stock and the stall's purse are gone."""

    async def run(self, game: Game[World]) -> None:
        await StallRemoved(self.figure)


class Haggle(StallCommand, kind="haggle"):
    """Set how many percent less the merchant asks, and more the merchant pays, than usual."""

    discount: int

    def check(self, world: World) -> None:
        super().check(world)
        check_range(-MAX_DISCOUNT, MAX_DISCOUNT, self.discount)
        if self.discount == world.stalls[self.figure].discount:
            raise Refusal("no-change", "That would change nothing.")

    async def run(self, game: Game[World]) -> None:
        world, merchant = game.world, game.world.figures[self.figure]
        told = stalls.is_serving(world, merchant) and world.in_sight(merchant)
        await Haggled(self.figure, self.discount, told)


def shelves(tables: BaseTables) -> dict[str, list[Ware]]:
    """By table, the wares that the general shop sells."""
    return {
        table: [w for w in rows.values() if isinstance(w, Ware) and w.on_sale]
        for table, rows in tables.by_table().items()
        if issubclass(tables.row_types()[table], Ware)
    }


def _wares_by_name(tables: BaseTables) -> dict[str, Ware]:
    """The wares by their folded names and plurals. A name outranks another ware's plural."""
    wares = [ware for ware in tables.wares.values() if not ware.retired]
    named: dict[str, Ware] = {}
    for ending, ware in product(PLURALS, wares):
        for spelling in ware.spellings:
            if name := fold(spelling + ending):
                named.setdefault(name, ware)
    return named


class AddStock(Command, kind="add-stock"):
    """Add to a figure's stock, which makes it a merchant. Of each ware come `count` bundles.

    `shelves` are whole tables of wares, and `items` single ones. `typed` is a list such as
    "20 torches, Silver comb (12)", with pieces before a name and a price after it.
    A name that no ware has makes a thing.
    """

    sender = "game master"
    figure: FigureId
    shelves: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    typed: str = ""
    count: int = USUAL_COUNT
    on_show: bool = True
    """Where new entries go. One that is in stock already stays where it is."""

    def additions(self, world: World) -> list[tuple[str | None, Stocked]]:
        """Each entry with its ware's key, or a `Refusal`. Things have no key yet."""
        by_table = shelves(world.tables)
        check_known(by_table, *self.shelves)
        check_known(world.tables.wares, *self.items)
        check_range(1, MAX_AT_ONCE, self.count)
        shelved = (ware.key for table in dict.fromkeys(self.shelves) for ware in by_table[table])
        wares = (world.tables.wares[key] for key in (*shelved, *self.items))
        found: dict[str | None, Stocked] = {w.key: self._entry(w) for w in wares}
        typed = list(self._typed(world.tables))
        found |= {key: entry for key, entry in typed if key}
        return [*found.items(), *((key, entry) for key, entry in typed if key is None)]

    def _entry(self, ware: Ware, pieces: int = 0, price: Decimal | None = None) -> Stocked:
        count = pieces or self.count * bundle_of(ware)
        return Stocked(count=count, price=price, on_show=self.on_show)

    def _typed(self, tables: BaseTables) -> Iterator[tuple[str | None, Stocked]]:
        wares = _wares_by_name(tables)
        for words in list_entries(self.typed):
            parts = TYPED.fullmatch(words)
            assert parts, "Any line is at least a name."
            pieces, name, price = int(parts[1] or 0), parts[2], None
            if parts[1]:
                check_range(1, MAX_AT_ONCE, pieces)
            if parts[3]:
                check_money(price := parse_number(parts[3]))
            if ware := wares.get(fold(name)):
                yield ware.key, self._entry(ware, pieces, price)
            else:
                thing = typed_thing(name, worth=price)
                entry = Stocked(count=pieces or 1, thing=thing, price=price, on_show=self.on_show)
                yield None, entry

    def check(self, world: World) -> None:
        world.figure(self.figure)
        if not (additions := self.additions(world)):
            raise Refusal("nothing-given", "Choose a shelf or a ware, or type something.")
        keys = (key or f"new {index}" for index, (key, _entry) in enumerate(additions))
        stalls.check_room(world.stalls.get(self.figure, NEW_STALL), *keys)

    async def run(self, game: Game[World]) -> None:
        if self.figure not in game.world.stalls:
            await SetStall(self.figure).run(game)
        stock, entries = game.world.stalls[self.figure].stock, {}
        for key, entry in self.additions(game.world):
            if entry.thing:
                thing = evolve(entry.thing, id=game.fresh_id())
                entries[thing.id] = evolve(entry, thing=thing)
            elif key and (old := stock.get(key)):
                price = old.price if entry.price is None else entry.price
                entries[key] = evolve(old, count=old.count + entry.count, price=price)
            elif key:
                entries[key] = entry
        await stalls.StockSet(self.figure, entries)


class ChangeStock(StallCommand, kind="change-stock"):
    """Change an entry of the stock. What is not named stays, and `usual_price` drops its own."""

    item: str
    count: int | None = None
    price: Decimal | None = None
    usual_price: bool = False
    on_show: bool | None = None

    def check(self, world: World) -> None:
        stalls.entry_of(world, self.figure, self.item)
        check_range(0, MAX_AT_ONCE, self.count or 0)
        if self.price is not None:
            check_money(self.price)

    async def run(self, game: Game[World]) -> None:
        old = stalls.entry_of(game.world, self.figure, self.item)
        new = evolve(
            old,
            count=old.count if self.count is None else self.count,
            price=None if self.usual_price else old.price if self.price is None else self.price,
            on_show=old.on_show if self.on_show is None else self.on_show,
        )
        await stalls.StockSet(self.figure, {self.item: new})


class RemoveStock(StallCommand, kind="remove-stock"):
    item: str

    def check(self, world: World) -> None:
        stalls.entry_of(world, self.figure, self.item)

    async def run(self, game: Game[World]) -> None:
        await stalls.StockSet(self.figure, {self.item: None})
