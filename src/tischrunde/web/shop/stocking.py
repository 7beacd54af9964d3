"""The game master's side of a stall: its stock, its prices and its purse."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from nicegui.element import Element

from tischrunde.engine import Figure, FigureId, Stall, Stocked, World
from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.rulebook import Ware, number_for_input, parse_number
from tischrunde.tabletop.inventory import merchants, stalls
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.merchants import (
    AddStock,
    ChangeStock,
    Haggle,
    RemoveStall,
    RemoveStock,
    SetStall,
    discount_text,
)
from tischrunde.tabletop.inventory.prices import Prices
from tischrunde.tabletop.inventory.trade import bundle_of
from tischrunde.web.form import Form
from tischrunde.web.kit import Dialog, Keyed, Node, Switch, box, button, text
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.catalogue import open_trade
from tischrunde.web.shop.rows import detail, prepare_page, row_body, shop_of
from tischrunde.web.shop.things import describe, edit_thing
from tischrunde.web.tools import Tool

HAGGLE_STEP = 10
MAX_PREVIEWED = 12


def stall_caption(view: World, figure: Figure) -> Localizable | None:
    """How many wares a merchant has on show, and what haggling has done to their prices."""
    stall = view.stalls.get(figure.id)
    if stall is None or not (stall.open and figure.up):
        return None
    count = sum(1 for entry in stall.stock.values() if entry.on_show and entry.count)
    few = {0: _("Nothing on show"), 1: _("1 ware")}
    wares = few.get(count) or _("{count} wares", count=count)
    return Joined((wares, discount_text(stall.discount) if stall.discount else None), " · ")


def stall_card_tools(session: PageSession, figure: Figure) -> Iterator[Tool]:
    """A player's "Trade", or the game master's switch."""
    stall = session.view.stalls.get(figure.id)
    if stall is None or not figure.up or screens_of(session).shop is None:
        return
    if session.seat.is_game_master:
        label = _("Stall is open") if stall.open else _("Stall is shut")
        switch = SetStall(figure.id, open=not stall.open)
        yield Tool.sending(label, "storefront", switch)
    elif stall.open and session.seat.figures:
        yield Tool(_("Trade"), "storefront", partial(open_trade, merchant=figure.id))


def stall_panel_tools(session: PageSession, figure: Figure) -> Iterator[Tool]:
    if screens_of(session).shop is None or session.view.fight:
        return
    if figure.id in session.view.stalls:
        yield Tool(_("Stock and purse"), "storefront", partial(open_stall, merchant=figure.id))
        for label, step in _haggle_steps():
            yield Tool(label, "percent", partial(_haggle, merchant=figure.id, step=step))
    elif figure.creature and figure.up:
        yield Tool(_("Make a merchant"), "storefront", partial(_make_merchant, merchant=figure.id))


def _haggle_steps() -> Iterator[tuple[Localizable, int]]:
    yield _("Prices −{percent}%", percent=HAGGLE_STEP), HAGGLE_STEP
    yield _("Prices +{percent}%", percent=HAGGLE_STEP), -HAGGLE_STEP


def _haggle(session: PageSession, merchant: FigureId, step: int) -> None:
    if stall := session.view.stalls.get(merchant):
        session.send(Haggle(merchant, stall.discount + step))


def _make_merchant(session: PageSession, merchant: FigureId) -> None:
    open_add_stock(session, merchant, then=partial(open_stall, session, merchant))


def open_add_stock(
    session: PageSession, merchant: FigureId, then: Callable[[], object] | None = None
) -> None:
    view, say = session.view, session.say
    form = Form(session, _("Stock for {name}", name=view.figures[merchant]))
    filled = merchants.shelves(view.tables)
    titles = {table: name for table, name in shop_of(session).shelves.items() if filled.get(table)}
    shelves = form.some_of(_("Whole shelves"), titles)
    wares = {
        ware.key: ware for ware in sorted(view.tables.wares.values(), key=say) if not ware.retired
    }
    items = form.some_of(_("Single wares"), wares)
    typed = form.text(_("Or type: 20 torches, Silver comb (12)"), long=True)
    count = form.stepper(_("How many of each ware"), merchants.USUAL_COUNT, least=1)
    hidden = form.switch(_("Under the counter"))

    def command() -> AddStock:
        return AddStock(merchant, shelves(), items(), typed(), count(), on_show=not hidden())

    def preview() -> Localizable:
        now = session.view
        lots = [_lot(now, key or "", entry) for key, entry in command().additions(now)]
        if len(lots) > MAX_PREVIEWED:
            return _("{count} wares", count=len(lots))
        return Joined(lots) or _(
            "A name that no ware has makes a thing. Its price goes in brackets."
        )

    form.note(preview)
    form.submit(_("Add to the stock"), command, then=then)


def _lot(view: World, key: str, entry: Stocked) -> Localizable:
    price = None if entry.price is None else Money(entry.price)
    remark = Joined((_("a thing") if entry.thing else None, price))
    lot = count_text(stalls.article_of(view, key, entry), entry.count)
    return Joined((lot, " (", remark, ")"), "") if remark else lot


def open_terms(session: PageSession, merchant: FigureId) -> None:
    stall = session.view.stalls[merchant]
    form = Form(session, _("Price factor and purse"))
    percent = form.integer(_("Asks this percentage of the list price"), stall.percent)
    purse = form.amount(_("Money to buy with"), stall.purse or 0)

    def command() -> SetStall:
        # A purse that was left alone keeps what customers have paid in meanwhile.
        money = None if purse() == (stall.purse or 0) else purse()
        return SetStall(merchant, percent=percent(), purse=money)

    with form.dialog.footer:
        remove = partial(session.send, RemoveStall(merchant), then=form.dialog.close)
        button(session.say(_("No longer a merchant")), remove)
    form.submit(_("Keep the changes"), command)


def open_entry(session: PageSession, merchant: FigureId, key: str) -> None:
    say, entry = session.say, session.view.stalls[merchant].stock[key]
    article = stalls.article_of(session.view, key, entry)
    form = Form(session, article)
    if thing := entry.thing:
        with form.dialog:
            describe(session, thing)
            edit = partial(form.dialog.close_and, edit_thing, session, thing)
            button(say(_("Edit the thing")), edit)
    count = form.integer(_("Pieces in stock"), entry.count)
    own = "" if entry.price is None else number_for_input(entry.price, say)
    typed = form.text(_("Own price for {lot}", lot=count_text(article, bundle_of(article))), own)
    form.note(_("Without one, the price factor applies. Haggling changes both."))

    def command() -> ChangeStock:
        price: Decimal | None = parse_number(typed(), say) if typed() not in (own, "") else None
        pieces = None if count() == entry.count else count()
        return ChangeStock(merchant, key, pieces, price, usual_price=not typed())

    with form.dialog.footer:
        remove = partial(session.send, RemoveStock(merchant, key), then=form.dialog.close)
        button(say(_("Remove")), remove)
    form.submit(_("Keep the changes"), command)


@dataclass(frozen=True)
class Row:
    key: str
    content: Node
    on_show: bool


def open_stall(session: PageSession, merchant: FigureId) -> None:
    StallDialog(session, merchant)


class StallDialog:
    """All of a stall. Each tap is saved at once, and it closes if the stall goes."""

    def __init__(self, session: PageSession, merchant: FigureId) -> None:
        prepare_page()
        self._session, self._id, say = session, merchant, session.say
        self._dialog = Dialog(say(session.view.figures[merchant]), say, wide=True)
        with self._dialog:
            self._open = Switch(say(_("Stall is open")), True, self._set_open)
            self._terms = text("", "muted")
            with box("cluster"):
                for label, step in _haggle_steps():
                    button(say(label), partial(_haggle, session, merchant, step)).repeating()
                button(say(_("Price factor and purse")), partial(open_terms, session, merchant))
            self._rows: Keyed[Row] = Keyed(self._draw_row, "wares")
            self._empty = text(say(_("The stall is empty. “Add stock” fills it.")), "muted")
            session.watch(self._show)
        with self._dialog.footer:
            trade = partial(self._dialog.close_and, open_trade, session, merchant)
            button(say(_("Trade")), trade)
            button(say(_("Add stock")), partial(open_add_stock, session, merchant), "primary")

    def _set_open(self, on: bool) -> None:
        self._session.send(SetStall(self._id, open=on))

    def _show(self) -> None:
        stall = self._session.view.stalls.get(self._id)
        if stall is None:
            self._dialog.close()
            return
        terms = (
            _("{percent}% of the list price", percent=stall.percent),
            discount_text(stall.discount) if stall.discount else None,
            None if stall.purse is None else _("has {money}", money=Money(stall.purse)),
        )
        self._open.show(stall.open)
        self._terms.set_text(self._session.say(Joined(terms, " · ")))
        self._rows.show({key: self._row(stall, key) for key in stall.stock})
        self._empty.set_visibility(not stall.stock)

    def _row(self, stall: Stall, key: str) -> Row:
        view, say, entry = self._session.view, self._session.say, stall.stock[key]
        article = stalls.article_of(view, key, entry)
        asked, bundle = Prices(view.tables, stall).asked(article), bundle_of(article)
        price: Localizable | None = None if asked is None else Money(asked)
        if price and bundle > 1:
            price = _("{price} for {count}", price=price, count=bundle)
        warnings = (
            _("retired") if isinstance(article, Ware) and article.retired else None,
            _("no price yet") if asked is None else None,
            None if entry.count else _("sold out"),
        )
        content = row_body(
            say,
            count_text(article, entry.count or 1),
            detail(say, price),
            badge=None if entry.price is None else _("own price"),
            warning=Joined(warnings, " · "),
        )
        return Row(key, content, entry.on_show)

    def _draw_row(self, row: Row) -> Element:
        session, say = self._session, self._session.say
        with box("ware" if row.on_show else "ware ware-off-show") as made:
            edit = partial(open_entry, session, self._id, row.key)
            button(row.content, edit, "bare", classes="ware-open")
            flip = partial(session.send, ChangeStock(self._id, row.key, on_show=not row.on_show))
            label = _("On show") if row.on_show else _("Under the counter")
            button(say(label), flip, classes="ware-use")
        return made
