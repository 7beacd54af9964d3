"""Large numbers with a label, and the ones that roll when tapped."""

from collections.abc import Iterable
from functools import partial

from nicegui.element import Element

from tischrunde.engine import Offer
from tischrunde.i18n import Language, Localizable, Percent
from tischrunde.web.kit import Keyed, Node, button, node
from tischrunde.web.session import PageSession


def number(
    say: Language, label: Localizable, value: Localizable | None, *more: Node | None
) -> Node:
    shown = node("number-value", None if value is None else say(value))
    return node("number", node("number-label", say(label)), shown, *more)


def warnings_html(say: Language, warnings: Iterable[Localizable]) -> Node:
    return node("warnings", *(node("warning", say(warning)) for warning in warnings))


class CheckTiles:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._list = Keyed(self._draw, "sheet-checks")

    def show(self, offers: Iterable[Offer]) -> None:
        self._list.show(dict(enumerate(offers)))

    def _draw(self, offer: Offer) -> Element:
        say = self._session.say
        chance = node("tone-critical", say(Percent(offer.chance)) if offer.chance else None)
        face = number(say, offer.label, offer.value, chance)
        return button(face, partial(self._session.send, offer.command), classes="sheet-check")
