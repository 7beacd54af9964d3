"""The dialogs for buying, selling, giving and dropping."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from tischrunde.engine import Figure, FigureId, Thing, World
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.rulebook import number_for_input, parse_number
from tischrunde.tabletop.inventory.amounts import MAX_AT_ONCE, check_money, count_text
from tischrunde.tabletop.inventory.ground import Drop
from tischrunde.tabletop.inventory.piles import add_pile
from tischrunde.tabletop.inventory.prices import Article, resale_percent
from tischrunde.tabletop.inventory.trade import Buy, Deal, Sell, bundle_of, lot_of
from tischrunde.tabletop.inventory.transfers import Give
from tischrunde.web.form import Form
from tischrunde.web.kit import StaticHtml, box, text
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.shop.rows import shop_of, ware_content, ware_note

D = TypeVar("D", bound=Deal[Any])

MAX_STEPS = 5


def count_field(form: Form, most: int = MAX_AT_ONCE) -> Callable[[], int]:
    """Add the field for a count: a stepper for a few pieces, or else a text field."""
    if most == 1:
        return lambda: 1
    if most <= MAX_STEPS:
        return form.stepper(_("How many"), 1, least=1, most=most)
    typed = form.integer(_("How many"), 1)

    def read() -> int:
        if not 1 <= (number := typed()) <= most:
            raise Refusal("bad-count", "Enter a whole number from 1 to {most}.", most=most)
        return number

    return read


def _price_field(
    session: PageSession, form: Form, ware: Article, usual: Decimal | None
) -> Callable[[], Decimal | None]:
    if not session.seat.is_game_master:
        return lambda: None
    shown = "" if usual is None else number_for_input(usual, session.say)
    typed = form.text(_("Price for {lot}", lot=count_text(ware, bundle_of(ware))), shown)

    def read() -> Decimal | None:
        if typed() in (shown, ""):
            return None
        check_money(price := parse_number(typed(), session.say))
        return price

    return read


def _submit_as_shown(
    session: PageSession,
    form: Form,
    label: Localizable,
    deal: Callable[[], D],
    total: Callable[[D, World], Decimal],
) -> None:
    """Add the button. The form follows the prices, but a worse one takes a second tap."""
    seen = session.view

    def agreed() -> D:
        nonlocal seen
        before, seen = seen, session.view
        return replace(deal(), agreed=total(deal(), before))

    with form.dialog:
        session.on_change(form.refresh)
    form.submit(label, agreed)


def load_warning(
    session: PageSession, figure: FigureId, article: Article, pieces: int
) -> Localizable | None:
    if isinstance(article, Thing):
        return None
    return shop_of(session).load_warning(session.view, figure, article.key, pieces)


def open_purchase(
    session: PageSession, figure: FigureId, item: str, merchant: FigureId | None = None
) -> None:
    shop = shop_of(session)
    one = shop.buy(figure, item, merchant=merchant)
    ware, prices = one.article(session.view), one.prices(session.view)
    form = Form(session, _("Buy for {name}", name=session.view.figures[figure]))
    with form.dialog:
        StaticHtml(ware_content(session, figure, ware, count_text(ware, bundle_of(ware))))
        if session.view.tables.ware_paths.get(item, "") in session.view.notes:
            ware_note(session, ware)
    left = math.ceil(prices.stall.stock[item].count / bundle_of(ware)) if prices.stall else None
    count = count_field(form, MAX_AT_ONCE if left is None else max(left, 1))
    price = _price_field(session, form, ware, prices.asked(ware))

    def deal() -> Buy[Any]:
        return replace(one, count=count(), price=price())

    def bill() -> Localizable:
        view, purchase = session.view, deal()
        purchase.check(view)
        cost, pieces, buyer = purchase.cost(view), purchase.pieces(view), view.figures[figure]
        thing = ware if isinstance(ware, Thing) else None
        load = shop.load(view.with_figure(add_pile(buyer, lot_of(item, thing, pieces))), figure)
        paid = _(
            "{lot} for {cost}. That leaves {left}.",
            lot=count_text(ware, pieces),
            cost=Money(cost),
            left=Money(buyer.money - cost),
        )
        return Joined((paid, _("Afterwards: {load}", load=load) if load else None), " ")

    def warning() -> Localizable | None:
        return load_warning(
            session, session.view.figure(figure).id, ware, count() * bundle_of(ware)
        )

    form.note(bill)
    form.warning(warning)
    _submit_as_shown(session, form, _("Buy"), deal, Buy.cost)


def open_sale(
    session: PageSession, figure: FigureId, item: str, merchant: FigureId | None = None
) -> None:
    """Open the dialog that sells a ware or a thing."""
    view, one = session.view, Sell(figure, item, merchant=merchant)
    if merchant and not session.attempt(one.stall, view):
        return
    ware, percent = one.article(view), resale_percent(view.tables)
    form = Form(session, Joined((_("Sell"), ware), ": "))
    if merchant is None:  # A merchant's offer also depends on haggling and on their own price.
        with form.dialog, box("cluster"):
            text(session.say(_("A shop pays {percent}% of the price.", percent=percent)), "muted")
            draw_mark(reasons_for(view.tables, {"rulings.resale_percent": _("Sell")}), session.say)
    owned = ware.count if isinstance(ware, Thing) else view.figures[figure].items.get(item, 1)
    count = count_field(form, owned)
    price = _price_field(session, form, ware, one.prices(view).offered(ware))

    def deal() -> Sell:
        return replace(one, count=count(), price=price())

    def bill() -> Localizable:
        deal().check(session.view)
        return _("That brings {money}.", money=Money(deal().proceeds(session.view)))

    form.note(bill)
    _submit_as_shown(session, form, _("Sell"), deal, Sell.proceeds)


def recipients(view: World, giver: Figure) -> dict[FigureId, Localizable]:
    """To whom a figure can hand something: its own side first, then the others who are there."""
    others = (f for f in view.figures.values() if f.id != giver.id)
    there = (f for f in others if view.scene_of(f) == view.scene_of(giver))
    near = (f for f in there if f.side == giver.side or (f.up and not f.hidden))
    return {f.id: f.name for f in sorted(near, key=lambda other: other.side != giver.side)}


def open_gift(session: PageSession, figure: FigureId, item: str | None = None) -> None:
    """Open the dialog that gives an item away, or without one money."""
    view, own = session.view, session.view.figures[figure]
    what: Localizable = _("Money") if item is None else view.tables.wares[item]
    form = Form(session, Joined((_("Hand over"), what), ": "))
    target = form.one_of(_("To whom"), recipients(view, own))
    if item is None:
        money = form.amount(_("Amount, at most {money}", money=Money(own.money)))
        form.submit(_("Hand over"), lambda: Give(figure, target(), money=money()))
    else:
        count = count_field(form, own.items.get(item, 1))
        form.submit(_("Hand over"), lambda: Give(figure, target(), item, count()))


def open_drop(session: PageSession, figure: FigureId, item: str) -> None:
    view = session.view
    form = Form(session, Joined((_("Leave behind"), view.tables.wares[item]), ": "))
    count = count_field(form, view.figures[figure].items.get(item, 1))
    gone = Drop(figure, item).place(view) is None
    form.note(_("Without a map it is gone for good.") if gone else _("It will lie on the map."))
    form.submit(_("Leave behind"), lambda: Drop(figure, item, count()))
