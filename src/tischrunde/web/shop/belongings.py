"""A figure's money, light, items and things, and the loot that it can take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Command, Figure, FigureId, Offer, Reader, ThingId
from tischrunde.i18n import Joined, Localizable, Money, _, in_context
from tischrunde.tabletop.clock import DAY, Span
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.ground import Collect, ground_items
from tischrunde.tabletop.inventory.light import (
    DiscardLight,
    Light,
    PutOut,
    fuel,
    items_with_begun_lights,
)
from tischrunde.tabletop.inventory.piles import carried_by, entries, naming, pile_text
from tischrunde.tabletop.inventory.prices import list_price
from tischrunde.tabletop.inventory.taking import TakeTreasure, laid_out_near
from tischrunde.tabletop.inventory.trade import Sell
from tischrunde.tabletop.inventory.transfers import Loot, lootable
from tischrunde.tabletop.passing_time import food_of
from tischrunde.web.kit import Dialog, Node, StaticHtml, box, button, text
from tischrunde.web.session import PageSession
from tischrunde.web.shop.granting import open_grant
from tischrunde.web.shop.rows import (
    StableRow,
    StableRows,
    detail,
    prepare_page,
    row_body,
    send_with_toast,
    shop_of,
    ware_content,
    ware_note,
)
from tischrunde.web.shop.things import open_thing, thing_content, write_down_thing
from tischrunde.web.shop.trade_dialogs import open_drop, open_gift, open_sale
from tischrunde.web.shop.treasure import entry_content


@dataclass(frozen=True)
class Row(StableRow):
    content: Node
    item: str | None = None
    """The item whose dialog a tap on the row opens."""
    label: str = ""
    command: Command[Any] | None = None
    """What the row's button sends."""
    for_sale: bool = False
    thing: bool = False
    """Whether `item` is the id of a thing in free text."""


class Belongings:
    def __init__(
        self,
        session: PageSession,
        figure_id: FigureId,
        *,
        selling: bool = False,
        merchant: FigureId | None = None,
    ) -> None:
        prepare_page()
        self._selling, self._merchant = selling, merchant
        self._session, self._say, self._id = session, session.say, figure_id
        say = session.say
        with box("shelf belongings", "section"):
            text(say(_("Belongings")), "eyebrow", "h2")
            with box("cluster"):
                with box("grow belongings-purse"):
                    self._purse = text("", "purse", "output")
                    self._food = text("", "muted")
                button(say(_("Give money")), partial(open_gift, session, figure_id))
                if session.seat.is_game_master:
                    button(say(_("Grant")), partial(open_grant, session, figure_id))
            self._load = text("", "muted shop-load")
            # Above the figure's own things, whose list grows with each that is taken.
            self._loot_title = text("", "eyebrow", "div")
            self._loot = StableRows(self._draw_row, "wares spoils")
            self._things_title = text("", "eyebrow", "div")
            self._things = StableRows(self._draw_row, "wares")
            self._empty = text("", "muted")
            with box("cluster"):
                button(say(_("Write down a thing")), partial(write_down_thing, session, figure_id))
            session.watch(self._refresh)

    def _refresh(self) -> None:
        view, say = self._session.view, self._say
        figure = view.figures.get(self._id)
        if figure is None:
            return
        days = sum(food_of(view.tables, figure).values())
        food = _("Food for {span}", span=Span(days * DAY)) if days else _("No food left")
        self._purse.set_text(say(Money(figure.money)))
        self._food.set_text("" if figure.creature else say(food))
        load = None if figure.creature else shop_of(self._session).load(view, self._id)
        self._load.set_text(say(load or ""))
        self._things.follow(dict(self._item_rows(figure)) | dict(self._thing_rows(figure)))
        nothing = Joined((_("Empty pockets"), _("The shop has what you need.")), ". ")
        self._empty.set_text("" if self._things.rows or figure.creature else say(nothing))
        may_take = figure.up and not view.fight
        if not may_take:
            self._loot.rows.clear()
        self._loot.follow(dict(self._loot_rows(figure)) if may_take else {})
        self._loot_title.set_text(say(_("There for the taking")) if self._loot.rows else "")
        self._things_title.set_text(say(_("Carried")) if self._loot.rows else "")

    def _item_rows(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        for item in items_with_begun_lights(self._session.view.tables, figure):
            shown = self._item_content(figure, item)
            if self._selling and item in figure.items:
                sell_label = self._say(self._sell_label(item, figure.items[item]))
                yield f"item {item}", Row(shown, item, sell_label, for_sale=True)
                continue
            use = next(iter(self._uses(figure, item)), None)
            label, command = (self._say(use.label), use.command) if use else ("", None)
            yield f"item {item}", Row(shown, item, label, command)

    def _item_content(self, figure: Figure, item: str) -> Node:
        tables, badge = self._session.view.tables, None
        if minutes := figure.lights.get(item):
            lit = figure.lit == item
            state = in_context("light", "burning") if lit else in_context("light", "begun")
            badge = Joined((state, Span(minutes)), " · ")
        ware, count = tables.wares[item], items_with_begun_lights(tables, figure).get(item, 1)
        return ware_content(self._session, self._id, ware, count_text(ware, count), badge)

    def _thing_rows(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        for thing in figure.all_things:
            for_sale = self._selling and thing.worth is not None
            label = self._say(self._sell_label(thing.id, thing.count)) if for_sale else ""
            shown = thing_content(self._say, thing)
            yield f"thing {thing.id}", Row(shown, thing.id, label, for_sale=for_sale, thing=True)

    def _sell_label(self, item: str, count: int) -> Localizable:
        view, sale = self._session.view, Sell(self._id, item, merchant=self._merchant)
        if list_price(sale.article(view)) is None:
            return _("Sell")
        money = Money(sale.proceeds(view))
        if count == 1:
            return _("Sell for {money}", money=money)
        return _("Sell for {money} each", money=money)

    def _uses(self, figure: Figure, item: str) -> list[Offer]:
        view = self._session.view
        uses = list(shop_of(self._session).uses(view, self._id, item))
        if figure.lit == item:
            uses.append(Offer(label=_("Put out"), command=PutOut(self._id)))
        elif fuel(view.tables, item):
            uses.append(Offer(label=in_context("verb", "Light"), command=Light(self._id, item)))
        if item in figure.lights:
            discard = DiscardLight(self._id, item)
            uses.append(Offer(label=_("Throw away the begun piece"), command=discard))
        return uses

    def _loot_rows(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        view, say = self._session.view, self._say
        reader = Reader(view, self._session.seat.viewer)
        for fallen in lootable(view, figure):
            unseen = fallen.veiled or fallen.id in view.stalls
            things = None if unseen else pile_text(reader, carried_by(fallen))
            label = in_context("the fallen", "Search") if unseen else _("Take it all")
            shown, loot = row_body(say, fallen, detail(say, things)), Loot(self._id, fallen.id)
            yield f"fallen {fallen.id}", Row(shown, None, say(label), loot)
        for item, count in ground_items(view).items():
            shown = row_body(say, count_text(reader.ware(item), count), badge=_("on the ground"))
            yield f"ground {item}", Row(shown, None, say(_("Collect")), Collect(self._id, item))
        for key, entry in entries(laid_out_near(view, figure)):
            if not entry.money:
                take = TakeTreasure(self._id, **naming(entry))
                yield key, Row(entry_content(self._session, entry), None, say(_("Collect")), take)

    def _draw_row(self, row: Row) -> Element:
        with box("ware ware-gone" if row.gone else "ware") as made:
            if row.item is None:
                StaticHtml(row.content).classes("grow")
            else:
                more = partial(self._open_thing if row.thing else self._open, row.item)
                classes = "ware-open ware-more"
                with button("", more, "bare", classes=classes, enabled=not row.gone):
                    StaticHtml(row.content)
                    text(self._say(in_context("belongings", "More")), "ware-hint", "span")
            if row.for_sale and row.item:
                sell = partial(open_sale, self._session, self._id, row.item, self._merchant)
                button(row.label, sell, classes="ware-sell", enabled=not row.gone)
            elif row.command:
                use = partial(send_with_toast, self._session, row.command)
                button(row.label, use, classes="ware-use", enabled=not row.gone)
        return made

    def _open_thing(self, thing: ThingId) -> None:
        open_thing(self._session, self._id, thing, self._merchant)

    def _open(self, item: str) -> None:
        def choose(action: Callable[[], object]) -> None:
            dialog.close()
            if self._id in session.view.figures:
                action()

        session, say = self._session, self._say
        figure, ware = session.view.figures[self._id], session.view.tables.wares[item]
        actions: list[tuple[Localizable, Callable[[], object]]] = [
            (use.label, partial(send_with_toast, session, use.command))
            for use in self._uses(figure, item)
        ]
        if item in figure.items:
            actions += [
                (_("Sell"), partial(open_sale, session, self._id, item, self._merchant)),
                (_("Hand over"), partial(open_gift, session, self._id, item)),
                (_("Leave behind"), partial(open_drop, session, self._id, item)),
            ]
        count = items_with_begun_lights(session.view.tables, figure).get(item, 1)
        with Dialog(say(count_text(ware, count)), say) as dialog:
            ware_note(session, ware)
            for label, action in actions:
                button(say(label), partial(choose, action))
