"""The Shop tab: the wares of one category, or the results of a search over all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from nicegui import ui
from nicegui.element import Element

from tischrunde.engine import Figure, FigureId
from tischrunde.i18n import Localizable, Money, Refusal, _
from tischrunde.rulebook import Ware, fold
from tischrunde.tabletop.inventory.amounts import check_can_trade, count_text
from tischrunde.tabletop.inventory.light import items_with_begun_lights
from tischrunde.tabletop.inventory.trade import bundle_of
from tischrunde.web.kit import Keyed, Node, Panel, box, button, text
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.shop.belongings import Belongings
from tischrunde.web.shop.rows import prepare_page, price_tag, send_with_toast, shop_of, ware_content
from tischrunde.web.shop.trade_dialogs import open_purchase

MAX_ROWS = 30
SELLING = ""
"""The category that lists the customer's own items for sale."""


@dataclass(frozen=True)
class Row:
    figure: FigureId
    table: str
    ware: Ware
    content: Node
    affordable: bool


class ShopTab:
    def __init__(self, session: PageSession) -> None:
        prepare_page()
        self._session, self._shop, say = session, shop_of(session), session.say
        stocked = {table for table, _ware in self._stock()}
        categories = {table: name for table, name in self._shop.shelves.items() if table in stocked}
        self._category = next(iter(categories), SELLING)
        with box("shop"):
            with box("shop-head"):
                hint = say(_("Search the shop"))
                self._search = ui.input(placeholder=hint, on_change=self._refresh).classes("grow")
                self._search.props.update({"clearable": True, "aria-label": hint})
                self._purse = text("", "purse", "output")
                self._load = text("", "muted shop-load", "output")
            self._customers = Keyed(self._draw_customer, "chips")
            with box("chips"):
                self._chips = {
                    table: button(say(name), partial(self._open, table), "chip")
                    for table, name in {**categories, SELLING: _("Sell")}.items()
                }
            self._notice = text("", "shop-notice")
            self._rows = Keyed(self._draw_row, "wares")
            self._own: Panel[FigureId] = Panel(partial(Belongings, session, selling=True))
            session.watch(self._refresh)

    def _stock(self) -> Iterator[tuple[str, Ware]]:
        for table, rows in self._session.view.tables.by_table().items():
            for row in rows.values():
                if isinstance(row, Ware) and not row.retired:
                    yield table, row

    def _refresh(self) -> None:
        session, view, say = self._session, self._session.view, self._session.say
        played = [f for f in view.figures.values() if session.seat.viewer.plays(f.id)]
        customers = {f.id: f for f in played if not f.creature}
        # For a companion, its master does the shopping.
        chosen = view.figures.get(session.selection.figure or "")
        master_first = sorted(customers, key=lambda key: not chosen or key != chosen.master)
        customer = customers.get(session.selection.choose_among(master_first) or "")
        choice = customers if len(customers) > 1 or session.seat.is_game_master else {}
        self._customers.show({i: (i, say(f), f is customer) for i, f in choice.items()})
        self._purse.set_text(say(Money(customer.money)) if customer else "")
        self._load.set_text(say((customer and self._shop.load(view, customer.id)) or ""))

        wanted = fold(self._search.value or "")
        selling = self._category == SELLING and not wanted
        for table, chip in self._chips.items():
            chip.set_pressed(table == self._category and not wanted)
        found = [(table, ware) for table, ware in self._stock() if self._lists(table, ware, wanted)]
        shown = found[:MAX_ROWS]
        self._rows.show({w.key: self._row(customer, t, w) for t, w in shown} if customer else {})
        self._own.show(customer.id if customer and selling else None)
        self._notice.set_text(say(self._advice(customer, None if selling else len(found))))

    def _lists(self, table: str, ware: Ware, wanted: str) -> bool:
        return any(wanted in fold(s) for s in ware.spellings) if wanted else table == self._category

    def _advice(self, customer: Figure | None, found: int | None) -> Localizable:
        if customer is None:
            return _("Shopping takes a character. Take or build one first.")
        if found == 0:
            return _("The shop has nothing of that name. Try a shorter word.")
        try:
            check_can_trade(self._session.view, customer)
        except Refusal as refusal:
            return refusal
        if found and found > MAX_ROWS:
            return _("These are {shown} of {all}. Search for others.", shown=MAX_ROWS, all=found)
        return ""

    def _row(self, customer: Figure, table: str, ware: Ware) -> Row:
        view, pieces = self._session.view, bundle_of(ware)
        owned = items_with_begun_lights(view.tables, customer).get(ware.key)
        badge = _("has {count}", count=owned) if owned else None
        warning = self._shop.load_warning(view, customer.id, ware.key, pieces)
        name = count_text(ware, pieces)
        content = ware_content(self._session, customer.id, ware, name, badge, warning)
        refusal = self._shop.buy(customer.id, ware.key).refusal(view)
        return Row(customer.id, table, ware, content, refusal is None)

    def _draw_row(self, row: Row) -> Element:
        session, say, ware = self._session, self._session.say, row.ware
        open_dialog = partial(open_purchase, session, row.figure, ware.key)
        buy_now = partial(send_with_toast, session, self._shop.buy(row.figure, ware.key))
        fields = ("price", *self._shop.facts(session.view, row.figure, ware.key).fields)
        with box("ware") as made:
            button(row.content, open_dialog, "bare", classes="ware-open")
            self._draw_mark(row, fields)
            # A price given in words needs the dialog, which shows the number before it is paid.
            buy, price = open_dialog if ware.price_label else buy_now, price_tag(ware)
            if ware.price is not None and not ware.price_label:
                name = _("Buy {ware} for {price}", ware=ware, price=price)
            else:
                name = _("Buy {ware} ({price})", ware=ware, price=price)
            classes = "ware-price" if row.affordable else "ware-price ware-closed"
            button(say(price), buy, classes=classes, name=say(name))
        return made

    def _draw_mark(self, row: Row, fields: tuple[str, ...]) -> None:
        tables = self._session.view.tables
        paths = (f"{row.table}.{row.ware.key}.{field}" for field in fields)
        one_per_origin = {(tables.layer(path), tables.reason(path)): path for path in paths}
        draw_mark(
            reasons_for(tables, dict.fromkeys(one_per_origin.values(), row.ware)), self._session.say
        )

    def _draw_customer(self, chip: tuple[FigureId, str, bool]) -> Element:
        figure, name, chosen = chip
        return button(name, partial(self._select_customer, figure), "chip", pressed=chosen)

    def _select_customer(self, figure: FigureId) -> None:
        self._session.selection.pick(figure)
        self._refresh()

    def _open(self, category: str) -> None:
        self._category = category
        self._search.value = ""
        self._refresh()
