"""What a deal with a merchant needs: an open stall in the same scene, and the pieces in stock."""

from collections.abc import Mapping
from decimal import Decimal

from tischrunde.engine import Figure, FigureId, Game, Pile, Stall, Stocked, Waivable, World, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Refusal
from tischrunde.tabletop.inventory.piles import add_pile, carried_by, copy_things
from tischrunde.tabletop.inventory.prices import Article, key_of

MAX_ENTRIES = 500


def stall_of(world: World, merchant: FigureId) -> Stall:
    figure = world.figure(merchant)
    if merchant not in world.stalls:
        raise Refusal("no-merchant", "{name} is not a merchant.", name=figure)
    return world.stalls[merchant]


def entry_of(world: World, merchant: FigureId, key: str) -> Stocked:
    """An entry of the stock. For a player, one under the counter is refused as if it were none."""
    if entry := stall_of(world, merchant).stock.get(key):
        return entry
    raise Refusal("not-stocked", "{name} does not offer that.", name=world.figures[merchant])


def article_of(world: World, key: str, entry: Stocked) -> Article:
    return entry.thing or world.tables.wares[key]


def is_serving(world: World, merchant: Figure) -> bool:
    stall = world.stalls.get(merchant.id)
    return stall is not None and stall.open and merchant.up and not merchant.hidden


def merchants_with(world: World, customer: Figure) -> list[Figure]:
    """The merchants in the customer's scene whose stalls are open."""
    merchants = (world.figures[key] for key in world.stalls if key != customer.id)
    return [m for m in merchants if m.scene == customer.scene and is_serving(world, m)]


def contents(stall: Stall) -> Pile:
    """All of the stock and the purse."""
    left = {key: entry for key, entry in stall.stock.items() if entry.count}
    items = {key: entry.count for key, entry in left.items() if entry.thing is None}
    things = tuple(entry.thing.times(entry.count) for entry in left.values() if entry.thing)
    return Pile(items, things, stall.purse or Decimal(0))


def all_owned(world: World, figure: Figure) -> Pile:
    """What the figure carries, and for a merchant its stock and purse as well."""
    stall = world.stalls.get(figure.id)
    return carried_by(figure) + (contents(stall) if stall else Pile())


class StockSet(GameMasterEvent, kind="stock-set"):
    """These entries of the stock were added or replaced, or with `None`, removed."""

    figure: FigureId
    entries: Mapping[str, Stocked | None]

    def apply(self, world: World) -> World:
        stall = world.stalls[self.figure]
        if unplayed := world.unplayed_stalls.get(self.figure):
            edits = {
                key: _edited_alike(unplayed.stock.get(key), stall.stock.get(key), entry)
                for key, entry in self.entries.items()
            }
            world = world.with_unplayed_stall(self.figure, _restocked(unplayed, edits))
        return world.with_stall(self.figure, _restocked(stall, self.entries))


def _restocked(stall: Stall, entries: Mapping[str, Stocked | None]) -> Stall:
    return evolve(
        stall, stock={k: entry for k, entry in {**stall.stock, **entries}.items() if entry}
    )


def _edited_alike(
    unplayed: Stocked | None, before: Stocked | None, after: Stocked | None
) -> Stocked | None:
    """An entry as it was prepared, with an edit. A count that stays is still the prepared one."""
    if before and after and before.count == after.count:
        return unplayed and evolve(after, count=unplayed.count)
    return after


def fresh_stall(world: World, merchant: FigureId) -> Stall | None:
    """The stall as it was prepared, before any deal or haggling."""
    stall = world.unplayed_stalls.get(merchant) or world.stalls.get(merchant)
    return stall and evolve(stall, discount=0)


async def stock_own_things(game: Game[World], copy: FigureId) -> None:
    """Give the things in a copied merchant's stock their own ids, and so their own edits."""
    stock = game.world.stalls.get(copy, Stall()).stock
    entries: dict[str, Stocked | None] = {}
    for key, entry in stock.items():
        if entry.thing:
            (thing,) = await copy_things(game, [entry.thing])
            entries |= {key: None, thing.id: evolve(entry, thing=thing)}
    if entries:
        await StockSet(copy, entries)


class StallEmptied(GameMasterEvent, kind="stall-emptied"):
    """A fallen merchant's stock and purse join what the figure carries, and the stall is gone."""

    figure: FigureId

    def apply(self, world: World) -> World:
        figure = add_pile(world.figures[self.figure], contents(world.stalls[self.figure]))
        return world.with_figure(figure).with_played_stall(self.figure, None)


def check_served(world: World, merchant: FigureId, customer: Figure) -> None:
    seller = world.figures[merchant]
    if seller.scene != customer.scene:
        raise Waivable(
            "merchant-away", "{name} is not where {merchant} is.", name=customer, merchant=seller
        )
    if not is_serving(world, seller):
        raise Waivable("stall-shut", "{name} is not trading now.", name=seller)


def check_in_stock(world: World, merchant: FigureId, article: Article, pieces: int) -> None:
    left = entry_of(world, merchant, key_of(article)).count
    if left == 0:
        raise Refusal("sold-out", "{ware} is sold out.", ware=article)
    if left < pieces:
        name = world.figures[merchant]
        raise Refusal(
            "sold-out", "{ware}: {name} has only {left} left.", ware=article, name=name, left=left
        )


def check_room(stall: Stall, *keys: str) -> None:
    if len(stall.stock.keys() | keys) > MAX_ENTRIES:
        raise Refusal(
            "stall-full", "A merchant stocks at most {most} different things.", most=MAX_ENTRIES
        )
