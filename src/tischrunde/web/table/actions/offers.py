"""Offers as buttons: the few in the bar, and the lists that open from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Command, Offer, Waivable
from tischrunde.engine.copying import immutable
from tischrunde.i18n import Joined, Language, Percent
from tischrunde.web.kit import Dialog, Keyed, button, node
from tischrunde.web.kit.widgets import Look
from tischrunde.web.table.map_selection import MapSelection

CurrentOffers = Callable[[], Sequence["OfferView"]]
BY_MOUSE = "(event) => event.pointerType === 'mouse' && emit()"
BY_KEYBOARD = "(event) => event.target.matches(':focus-visible') && emit()"


@immutable
class OfferView:
    """An offer's translated texts, and the moment for which its button was drawn."""

    label: str
    chance: str
    detail: str
    reason: str
    group: str
    warns: bool
    command: Command[Any]
    moment: str
    offer: Offer = field(compare=False)

    @property
    def in_group(self) -> str:
        """The label without its group's name, for where that stands above it."""
        return self.label.removeprefix(f"{self.group}: ")

    @property
    def further_detail(self) -> str:
        """The detail without the parts that repeat the label."""
        parts = self.detail.split(" · ")
        return " · ".join(part for part in parts if not f"{self.label} ".startswith(f"{part} "))

    @classmethod
    def of(cls, offer: Offer, say: Language, moment: str, *, brief: bool = False) -> OfferView:
        """A `brief` one has no detail, which only the lists show."""
        return cls(
            label=say(offer.label),
            chance="" if offer.chance is None else say(Percent(offer.chance)),
            detail="" if brief else say(offer.detail or ""),
            reason=say(offer.refusal or ""),
            group=say(offer.group or ""),
            warns=offer.warns,
            command=offer.command,
            moment=moment,
            offer=offer,
        )


def offer_button(
    selection: MapSelection, item: OfferView, look: Look = "plain", classes: str = ""
) -> None:
    label = selection.session.say(Joined((item.label, item.chance), " · "))
    made = button(label, lambda: selection.play(item.offer, item.moment), look, classes=classes)
    if item.reason:
        made.classes("refused").props["title"] = item.reason
    # Not on entering: a button drawn under a resting pointer has not been pointed at.
    made.on(
        "pointermove",
        lambda: selection.preview(item.command),
        js_handler=BY_MOUSE,
        throttle=0.3,
        trailing_events=False,
    )
    made.on("focus", lambda: selection.preview(item.command), js_handler=BY_KEYBOARD)
    for leaving in ("pointerleave", "blur"):
        made.on(leaving, lambda: selection.preview(None), [])


def bundle_offers(offers: Iterable[OfferView]) -> list[tuple[OfferView, ...]]:
    """Group the offers into one tuple for each button: a group, or a single offer."""
    bundles: dict[str | int, tuple[OfferView, ...]] = {}
    for index, item in enumerate(offers):
        key = item.group or index
        bundles[key] = (*bundles.get(key, ()), item)
    return list(bundles.values())


def open_group(selection: MapSelection, group: str, current: CurrentOffers) -> None:
    open_list(selection, group, lambda: [item for item in current() if item.group == group])


def open_list(selection: MapSelection, title: str, current: CurrentOffers) -> None:
    """A dialog of offers that follows the game, and closes when it is another figure's move."""
    session = selection.session
    opened_for = selection.selected, session.view.moment

    def choose(item: OfferView) -> None:
        if dialog.is_open:
            if not item.reason or isinstance(item.offer.refusal, Waivable):
                dialog.close()
            selection.play(item.offer, item.moment)

    def draw(bundle: tuple[OfferView, ...]) -> Element:
        first = bundle[0]
        if len(bundle) > 1:
            tap = partial(dialog.close_and, open_group, selection, first.group, current)
            classes = "offer-row"
            label, chance = f"{first.group}\u00a0…", ""
            note = " · ".join(item.in_group for item in bundle)
        else:
            tap = partial(choose, first)
            classes = "offer-row refused" if first.reason else "offer-row"
            label = first.in_group if title == first.group else first.label
            chance, note = first.chance, first.reason or first.further_detail
        lines = node("", label), node("offer-chance", chance), node("offer-note muted", note)
        return button(node("offer-lines", *lines), tap, classes=classes)

    def show() -> None:
        offers = current()
        if not offers or (selection.selected, session.view.moment) != opened_for:
            dialog.close()
            return
        bundles = bundle_offers(offers)
        rows.show(dict(enumerate(bundles if len(bundles) > 1 else [(w,) for w in offers])))

    with Dialog(title, session.say) as dialog:
        rows = Keyed(draw, "offer-list")
        session.watch(show)
