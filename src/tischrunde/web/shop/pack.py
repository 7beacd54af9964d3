"""A figure's purse, light and things, and what lies about for it to take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Command, Figure, FigureId, Offer, Reader
from tischrunde.tabletop.clock import DAY, Span
from tischrunde.tabletop.giving import Loot, lootable
from tischrunde.tabletop.ground import Collect, lying_about
from tischrunde.tabletop.light import Light, PutOut, fuel
from tischrunde.tabletop.lots import counted, listed
from tischrunde.tabletop.time import food_of
from tischrunde.tabletop.trade import Sell
from tischrunde.web.kit import Dialog, Keyed, Node, Still, box, button, stylesheet, text
from tischrunde.web.shop.rows import STYLE, face, life_of, send_and_tell, ware_face
from tischrunde.web.shop.till import open_drop, open_gift, open_grant, open_sale
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Money, Wordable, _, in_context


@dataclass(frozen=True)
class Row:
    face: Node
    item: str | None = None
    """What a tap on the row opens."""
    label: str = ""
    command: Command[Any] | None = None
    """The one thing that is a single tap away."""
    for_sale: bool = False


def belongings(sitting: Sitting, figure_id: FigureId, *, selling: bool = False) -> None:
    stylesheet(STYLE)
    Belongings(sitting, figure_id, selling)


class Belongings:
    def __init__(self, sitting: Sitting, figure_id: FigureId, selling: bool) -> None:
        self._selling = selling
        self._sitting, self._say, self._id = sitting, sitting.say, figure_id
        say = sitting.say
        with box("shelf belongings", "section"):
            text(say(_("Belongings")), "eyebrow", "h2")
            with box("cluster"):
                with box("grow belongings-purse"):
                    self._purse = text("", "purse", "output")
                    self._food = text("", "muted")
                button(say(_("Give money")), partial(open_gift, sitting, figure_id))
                if sitting.seat.is_game_master:
                    button(say(_("Grant")), partial(open_grant, sitting, figure_id))
            self._things = Keyed(self._draw_row, "wares")
            self._spoils_title = text("", "eyebrow", "div")
            self._spoils = Keyed(self._draw_row, "wares spoils")
            sitting.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, say = self._sitting.view, self._say
        figure = view.figures.get(self._id)
        if figure is None:
            return
        days = sum(food_of(view.tables, figure).values())
        food = _("Food for {span}", span=Span(days * DAY)) if days else _("No food left")
        self._purse.set_text(say(Money(figure.money)))
        self._food.set_text("" if figure.creature else say(food))
        nothing = Row(face(say, _("Empty pockets"), None, _("The shop has what you need.")))
        things = dict(self._lights(figure)) | dict(self._items(figure))
        self._things.show(things or ({} if figure.creature else {"": nothing}))
        spoils = dict(self._lying(figure)) if figure.up and not view.fight else {}
        self._spoils_title.set_text(say(_("There for the taking")) if spoils else "")
        self._spoils.show(spoils)

    def _lights(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        say, wares = self._say, self._sitting.view.tables.wares
        for item, minutes in figure.lights.items():
            lit = figure.lit == item
            state = in_context("light", "burning") if lit else in_context("light", "begun")
            left = _("light for another {span}", span=Span(minutes))
            label = _("Put out") if lit else in_context("verb", "Light")
            command = PutOut(self._id) if lit else Light(self._id, item)
            shown = face(say, wares.get(item, item), state, left)
            yield f"light {item}", Row(shown, None, say(label), command)

    def _items(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        for item, count in figure.items.items():
            ware = self._sitting.view.tables.wares[item]
            shown = ware_face(self._sitting, self._id, ware, counted(ware, count))
            if self._selling:
                yield (
                    f"item {item}",
                    Row(shown, item, self._say(self._bid(item, count)), for_sale=True),
                )
                continue
            use = next(iter(self._uses(figure, item)), None)
            label, command = (self._say(use.label), use.command) if use else ("", None)
            yield f"item {item}", Row(shown, item, label, command)

    def _bid(self, item: str, count: int) -> Wordable:
        view = self._sitting.view
        if view.tables.wares[item].price is None:
            return _("Sell")
        money = Money(Sell(self._id, item, 1).proceeds(view))
        if count == 1:
            return _("Sell for {money}", money=money)
        return _("Sell for {money} each", money=money)

    def _uses(self, figure: Figure, item: str) -> list[Offer]:
        view = self._sitting.view
        uses = list(life_of(self._sitting).uses(view, self._id, item))
        if fuel(view.tables, item) and item not in figure.lights:
            uses.append(Offer(label=in_context("verb", "Light"), command=Light(self._id, item)))
        return uses

    def _lying(self, figure: Figure) -> Iterator[tuple[str, Row]]:
        view, say = self._sitting.view, self._say
        reader = Reader(view, self._sitting.seat.viewer)
        for fallen in lootable(view, figure):
            things = None if fallen.veiled else listed(reader, fallen.items, fallen.money)
            label = in_context("the fallen", "Search") if fallen.veiled else _("Take it all")
            shown, loot = face(say, fallen, None, things), Loot(self._id, fallen.id)
            yield f"fallen {fallen.id}", Row(shown, None, say(label), loot)
        for item, count in lying_about(view).items():
            shown = face(say, counted(reader.ware(item), count), None, _("on the ground"))
            yield f"ground {item}", Row(shown, None, say(_("Collect")), Collect(self._id, item))

    def _draw_row(self, row: Row) -> Element:
        with box("ware") as made:
            if row.item is None:
                Still(row.face).classes("grow")
            else:
                with button(
                    "", partial(self._open, row.item), "bare", classes="ware-open ware-more"
                ):
                    Still(row.face)
                    text(self._say(in_context("belongings", "More")), "ware-hint", "span")
            if row.for_sale and row.item:
                sell = partial(open_sale, self._sitting, self._id, row.item)
                button(row.label, sell, classes="ware-sell")
            elif row.command:
                button(row.label, partial(send_and_tell, self._sitting, row.command))
        return made

    def _open(self, item: str) -> None:
        def choose(action: Callable[[], object]) -> None:
            dialog.close()
            if self._id in sitting.view.figures:
                action()

        sitting, say = self._sitting, self._say
        figure, ware = sitting.view.figures[self._id], sitting.view.tables.wares[item]
        actions: list[tuple[Wordable, Callable[[], object]]] = [
            (use.label, partial(send_and_tell, sitting, use.command))
            for use in self._uses(figure, item)
        ]
        actions += [
            (_("Sell"), partial(open_sale, sitting, self._id, item)),
            (_("Hand over"), partial(open_gift, sitting, self._id, item)),
            (_("Leave behind"), partial(open_drop, sitting, self._id, item)),
        ]
        with Dialog(say(counted(ware, figure.items.get(item, 1))), say) as dialog:
            for label, action in actions:
                button(say(label), partial(choose, action))
