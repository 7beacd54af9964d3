"""Offers as buttons: the few in the bar, and the lists that open from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Command, Offer, Waivable
from tischrunde.i18n import Joined, Language, Percent
from tischrunde.web.kit import Dialog, Keyed, button, node
from tischrunde.web.kit.widgets import Look
from tischrunde.web.table.map_selection import MapSelection

BY_MOUSE = "(event) => event.pointerType === 'mouse' && emit()"
BY_KEYBOARD = "(event) => event.target.matches(':focus-visible') && emit()"


@dataclass(frozen=True)
class Worded:
    """An offer as its button shows it, and the moment for which it was drawn."""

    label: str
    chance: str
    detail: str
    reason: str
    group: str
    command: Command[Any]
    moment: str
    offer: Offer = field(compare=False)

    @property
    def further_detail(self) -> str:
        """For a row that shows the label just above it."""
        parts = self.detail.split(" · ")
        return " · ".join(part for part in parts if not f"{self.label} ".startswith(f"{part} "))

    @classmethod
    def of(cls, offer: Offer, say: Language, moment: str) -> Worded:
        return cls(
            label=say(offer.label),
            chance="" if offer.chance is None else say(Percent(offer.chance)),
            detail=say(offer.detail or ""),
            reason=say(offer.refusal or ""),
            group=say(offer.group or ""),
            command=offer.command,
            moment=moment,
            offer=offer,
        )


def offer_button(
    hand: MapSelection, worded: Worded, look: Look = "plain", classes: str = ""
) -> None:
    label = hand.session.say(Joined((worded.label, worded.chance), " · "))
    made = button(label, lambda: hand.play(worded.offer, worded.moment), look, classes=classes)
    if worded.reason:
        made.classes("refused").props["title"] = worded.reason
    # Not on entering: a button drawn under a resting pointer has not been pointed at.
    made.on(
        "pointermove",
        lambda: hand.preview(worded.command),
        js_handler=BY_MOUSE,
        throttle=0.3,
        trailing_events=False,
    )
    made.on("focus", lambda: hand.preview(worded.command), js_handler=BY_KEYBOARD)
    for leaving in ("pointerleave", "blur"):
        made.on(leaving, lambda: hand.preview(None), [])


def bundled(offers: Iterable[Worded]) -> list[tuple[Worded, ...]]:
    """One bundle for each button: a group, or a single offer."""
    bundles: dict[str | int, tuple[Worded, ...]] = {}
    for index, worded in enumerate(offers):
        key = worded.group or index
        bundles[key] = (*bundles.get(key, ()), worded)
    return list(bundles.values())


def open_list(hand: MapSelection, title: str, current: Callable[[], Sequence[Worded]]) -> None:
    """A dialog of offers that follows the game, and closes when it is another figure's move."""
    session = hand.session
    opened_for = hand.selected, session.view.moment

    def choose(worded: Worded) -> None:
        if dialog.is_open:
            if not worded.reason or isinstance(worded.offer.refusal, Waivable):
                dialog.close()
            hand.play(worded.offer, worded.moment)

    def draw(bundle: tuple[Worded, ...]) -> Element:
        first = bundle[0]
        if len(bundle) > 1:
            tap, classes = partial(descend, first.group), "offer-row"
            label, chance = f"{first.group}\u00a0…", ""
            note = " · ".join(worded.label for worded in bundle)
        else:
            tap = partial(choose, first)
            classes = "offer-row refused" if first.reason else "offer-row"
            label, chance, note = first.label, first.chance, first.reason or first.further_detail
        lines = node("", label), node("offer-chance", chance), node("offer-note muted", note)
        return button(node("offer-lines", *lines), tap, classes=classes)

    def descend(group: str) -> None:
        dialog.close()
        open_list(hand, group, lambda: [worded for worded in current() if worded.group == group])

    def show() -> None:
        offers = current()
        if not offers or (hand.selected, session.view.moment) != opened_for:
            dialog.close()
            return
        bundles = bundled(offers)
        rows.show(dict(enumerate(bundles if len(bundles) > 1 else [(w,) for w in offers])))

    with Dialog(title, session.say) as dialog:
        rows = Keyed(draw, "offer-list")
        session.watch(show)
