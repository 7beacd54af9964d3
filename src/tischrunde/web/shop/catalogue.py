"""What the general shop or a merchant offers: the wares of one category, or a search over all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Figure, FigureId, SceneId, Thing
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.rulebook import Ware, fold
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.light import items_with_begun_lights
from tischrunde.tabletop.inventory.merchants import discount_text
from tischrunde.tabletop.inventory.piles import find_thing
from tischrunde.tabletop.inventory.prices import Article, key_of
from tischrunde.tabletop.inventory.stalls import article_of, merchants_with
from tischrunde.tabletop.inventory.trade import Buy, bundle_of, check_counter, has_shop
from tischrunde.tabletop.map.scenes import SetShop
from tischrunde.web.kit import Button, Dialog, Keyed, Node, Panel, box, button, text
from tischrunde.web.kit.fields import SharedField
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.shop.belongings import Belongings
from tischrunde.web.shop.rows import prepare_page, price_tag, send_with_toast, shop_of, ware_content
from tischrunde.web.shop.trade_dialogs import load_warning, open_purchase

MAX_ROWS = 30
SELLING = ""
"""The category that lists the customer's own items for sale."""
EVERYTHING = "*"
"""The only category of a stall that fits one list."""
THINGS = "things"


@dataclass(frozen=True)
class Row:
    purchase: Buy[Any]
    """The purchase of one bundle, at the price that the row shows."""
    table: str
    ware: Article
    content: Node
    price: Localizable
    exact: bool
    """Whether the price is a number."""
    affordable: bool
    at_once: bool
    """Whether a tap on the price buys."""


def open_trade(session: PageSession, merchant: FigureId) -> None:
    with Dialog(session.say(session.view.figures[merchant]), session.say, wide=True):
        ShopTab(session, merchant)


class ShopTab:
    """The general shop, or with a `merchant`, what that merchant has on show."""

    def __init__(self, session: PageSession, merchant: FigureId | None = None) -> None:
        prepare_page()
        self._session, self._shop, say = session, shop_of(session), session.say
        self._merchant = merchant
        self._category: str | None = None
        self._lowest: dict[str, Decimal] = {}
        self._chip_of: dict[str, Button] = {}
        with box("shop"):
            with box("shop-head"):
                hint = say(_("Search the shop"))
                self._search = SharedField(placeholder=hint, on_change=self._refresh)
                self._search.classes("grow").props.update({"clearable": True, "aria-label": hint})
                self._purse = text("", "purse", "output")
                self._load = text("", "muted shop-load", "output")
            self._customers = Keyed(self._draw_customer, "chips")
            self._chips = Keyed(self._draw_category, "chips")
            self._notice = text("", "shop-notice")
            self._merchants = Keyed(self._draw_merchant, "chips")
            self._opener: Panel[SceneId] = Panel(self._draw_opener, "chips")
            self._rows = Keyed(self._draw_row, "wares")
            self._own: Panel[FigureId] = Panel(
                partial(Belongings, session, selling=True, merchant=merchant)
            )
            session.watch(self._refresh)

    def _stock(self) -> Iterator[tuple[str, Article]]:
        view = self._session.view
        by_table = view.tables.by_table().items()
        wares = {
            key: (table, row)
            for table, rows in by_table
            for key, row in rows.items()
            if isinstance(row, Ware) and not row.retired
        }
        if self._merchant is None:
            sees_all = self._session.seat.is_game_master
            yield from ((table, row) for table, row in wares.values() if row.on_offer or sees_all)
        elif stall := view.stalls.get(self._merchant):
            for key, entry in stall.stock.items():
                if entry.on_show and (entry.thing or key in wares):
                    yield THINGS if entry.thing else wares[key][0], article_of(view, key, entry)

    def _categories(self, stock: list[tuple[str, Article]]) -> Mapping[str, Localizable]:
        if self._merchant and len(stock) <= MAX_ROWS:
            return {EVERYTHING: _("Buy"), SELLING: _("Sell")}
        stocked = {table for table, _ware in stock}
        titles = {**self._shop.shelves, THINGS: _("Things")}
        return {**{key: name for key, name in titles.items() if key in stocked}, SELLING: _("Sell")}

    def _choose_customer(self) -> Figure | None:
        session, view, say = self._session, self._session.view, self._session.say
        played = [f for f in view.figures.values() if session.seat.viewer.plays(f.id)]
        customers = {f.id: f for f in played if not f.creature}
        if merchant := view.figures.get(self._merchant or ""):
            customers = {
                i: f for i, f in customers.items() if f.scene == merchant.scene
            } or customers
        # For a companion, its master does the shopping.
        chosen = view.figures.get(session.selection.figure or "")
        master_first = sorted(customers, key=lambda key: not chosen or key != chosen.master)
        customer = customers.get(session.selection.choose_among(master_first) or "")
        choice = customers if len(customers) > 1 or session.seat.is_game_master else {}
        self._customers.show({i: (i, say(f), f is customer) for i, f in choice.items()})
        return customer

    def _refresh(self) -> None:
        view, say, customer = self._session.view, self._session.say, self._choose_customer()
        self._purse.set_text(say(Money(customer.money)) if customer else "")
        self._load.set_text(say((customer and self._shop.load(view, customer.id)) or ""))

        stock, wanted = list(self._stock()), fold(self._search.value or "")
        categories = self._categories(stock)
        if self._category not in categories:
            self._category = next(iter(categories))
        pressed = None if wanted else self._category
        self._chips.show({key: (key, say(name)) for key, name in categories.items()})
        for key in categories:
            self._chip_of[key].set_pressed(key == pressed)
        selling = pressed == SELLING
        found = [(table, ware) for table, ware in stock if self._lists(table, ware, wanted)]
        shown = found[:MAX_ROWS]
        self._rows.show(
            {key_of(w): self._row(customer, t, w) for t, w in shown} if customer else {}
        )
        has_buyer = self._merchant is None or self._merchant in view.stalls
        self._own.show(customer.id if customer and selling and has_buyer else None)
        self._notice.set_text(say(self._advice(customer, None if selling else len(found))))
        self._show_alternatives(None if self._merchant else customer)

    def _show_alternatives(self, customer: Figure | None) -> None:
        """Point from the general shop to the merchants here, and let the game master open it."""
        view, say = self._session.view, self._session.say
        here = merchants_with(view, customer) if customer else []
        self._merchants.show({m.id: (m.id, say(_("Trade with {name}", name=m))) for m in here})
        closed = customer and not has_shop(view, customer) and self._session.seat.is_game_master
        self._opener.show(customer.scene if customer and closed else None)

    def _lists(self, table: str, ware: Article, wanted: str) -> bool:
        if not wanted:
            return self._category in (table, EVERYTHING)
        names = (ware.name.de, ware.name.en) if isinstance(ware, Thing) else ware.spellings
        return any(wanted in fold(name) for name in names)

    def _advice(self, customer: Figure | None, found: int | None) -> Localizable:
        view = self._session.view
        if customer is None:
            return _("Shopping takes a character. Take or build one first.")
        if self._merchant and self._merchant not in view.stalls:
            return _("The merchant is gone.")
        if found == 0 and self._search.value:
            return _("The shop has nothing of that name. Try a shorter word.")
        try:
            check_counter(view, customer, self._merchant)
        except Refusal as refusal:
            return refusal
        if found == 0:
            return _("Nothing is on show. Ask what there is, or sell something.")
        if found and found > MAX_ROWS:
            return _("These are {shown} of {all}. Search for others.", shown=MAX_ROWS, all=found)
        stall = view.stalls.get(self._merchant or "")
        return discount_text(stall.discount) if stall and found else ""

    def _row(self, customer: Figure, table: str, ware: Article) -> Row:
        session, view, key = self._session, self._session.view, key_of(ware)
        purchase = self._shop.buy(customer.id, key, merchant=self._merchant)
        prices, pieces = purchase.prices(view), purchase.pieces(view) or bundle_of(ware)
        thing = find_thing(customer.all_things, key)
        owned = thing.count if thing else items_with_begun_lights(view.tables, customer).get(key)
        badge: Localizable | None = _("has {count}", count=owned) if owned else None
        warning = load_warning(session, customer.id, ware, pieces)
        asked, cost = prices.asked(ware), purchase.cost(view)
        price: Localizable = "–" if asked is None else Money(cost or asked)
        exact = asked is not None
        if prices.stall is None and isinstance(ware, Ware):
            price, exact = price_tag(ware), exact and not ware.price_label
        elif prices.stall and (left := prices.stall.stock[key].count):
            badge = Joined((_("{count} in stock", count=left), badge), " · ")
        else:
            warning = _("sold out")
        content = ware_content(session, customer.id, ware, count_text(ware, pieces), badge, warning)
        affordable = purchase.refusal(view) is None
        # A price given in words, or one that has just risen, needs the dialog before it is paid.
        in_words = prices.stall is None and isinstance(ware, Ware) and ware.price_label
        risen = prices.stall and cost > self._lowest.get(key, cost)
        if cost:
            self._lowest[key] = min(cost, self._lowest.get(key, cost))
        at_once = not (in_words or risen)
        purchase = replace(purchase, agreed=cost)
        return Row(purchase, table, ware, content, price, exact, affordable, at_once)

    def _draw_row(self, row: Row) -> Element:
        session, say, ware, purchase = self._session, self._session.say, row.ware, row.purchase
        open_dialog = partial(
            open_purchase, session, purchase.figure, purchase.item, self._merchant
        )
        buy_now = partial(send_with_toast, session, purchase)
        with box("ware") as made:
            button(row.content, open_dialog, "bare", classes="ware-open")
            if isinstance(ware, Ware):
                self._draw_mark(row, ware)
            if row.exact:
                name = _("Buy {ware} for {price}", ware=ware, price=row.price)
            else:
                name = _("Buy {ware} ({price})", ware=ware, price=row.price)
            classes = "ware-price" if row.affordable else "ware-price ware-closed"
            buy = buy_now if row.at_once else open_dialog
            button(say(row.price), buy, classes=classes, name=say(name))
        return made

    def _draw_mark(self, row: Row, ware: Ware) -> None:
        view, tables = self._session.view, self._session.view.tables
        fields = ("price", *self._shop.facts(view, row.purchase.figure, ware.key).fields)
        paths = (f"{row.table}.{ware.key}.{field}" for field in fields)
        one_per_origin = {(tables.layer(path), tables.reason(path)): path for path in paths}
        draw_mark(
            reasons_for(tables, dict.fromkeys(one_per_origin.values(), ware)), self._session.say
        )

    def _draw_customer(self, chip: tuple[FigureId, str, bool]) -> Element:
        figure, name, chosen = chip
        return button(name, partial(self._select_customer, figure), "chip", pressed=chosen)

    def _draw_category(self, chip: tuple[str, str]) -> Element:
        category, name = chip
        self._chip_of[category] = button(name, partial(self._open, category), "chip")
        return self._chip_of[category]

    def _draw_merchant(self, chip: tuple[FigureId, str]) -> Element:
        merchant, label = chip
        return button(label, partial(open_trade, self._session, merchant), "primary")

    def _draw_opener(self, scene: SceneId) -> None:
        opening = partial(self._session.send, SetShop(scene, open=True))
        button(self._session.say(_("Open the shop in this scene")), opening)

    def _select_customer(self, figure: FigureId) -> None:
        self._session.selection.pick(figure)
        self._refresh()

    def _open(self, category: str) -> None:
        self._category = category
        self._search.put("")
        self._refresh()
