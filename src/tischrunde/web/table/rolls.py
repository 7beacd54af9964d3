"""Rolls that are always at hand: the selected figure's checks, and the field for chat and dice."""

from functools import partial

from tischrunde.i18n import _
from tischrunde.web.chronicle.chat import ChatField
from tischrunde.web.kit import Button, Keyed, box, button, node, text
from tischrunde.web.table.actions.offers import Worded
from tischrunde.web.table.map_selection import MapSelection


class Rolls:
    def __init__(self, hand: MapSelection) -> None:
        self._hand, say = hand, hand.session.say
        with box("rolls", "section", label=say(_("Rolls"))):
            self._whose = text("", "eyebrow", "h2")
            self._tiles = Keyed(self._draw, "tiles")
            ChatField(hand.session, lambda: hand.selected, "table")
        hand.watch(self._show)

    def _show(self) -> None:
        session, figure = self._hand.session, self._hand.figure
        say = session.say
        if figure and session.ruleset.card(session.view, figure.id).state == "dead":
            figure = None
        offers = session.ruleset.quick_rolls(session.view, figure.id) if figure else ()
        self._whose.set_text(say(_("Roll for {name}", name=figure)) if figure else "")
        # A check belongs to no phase, so its tile outlasts them.
        tiles = [
            (Worded.of(offer, say, ""), "" if offer.value is None else say(offer.value))
            for offer in offers
        ]
        self._tiles.show(dict(enumerate(tiles)))

    def _draw(self, tile: tuple[Worded, str]) -> Button:
        worded, value = tile
        lines = node("tile-label", worded.label), node("tile-value", value)
        face = node("tile-face", *lines, node("tile-chance", worded.chance))
        send = partial(self._hand.session.send, worded.command)
        return button(face, send, classes="tile refused" if worded.reason else "tile")
