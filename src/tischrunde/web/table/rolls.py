"""Rolls that are always at hand: the selected figure's checks, and the field for chat and dice."""

from functools import partial

from tischrunde.web.chronicle.chat import ChatField
from tischrunde.web.kit import Button, Keyed, Still, box, button, node, text
from tischrunde.web.table.hand import Hand
from tischrunde.web.table.offers import Worded
from tischrunde.wording import _


class Rolls:
    def __init__(self, hand: Hand) -> None:
        self._hand, say = hand, hand.sitting.say
        with box("rolls", "section", label=say(_("Rolls"))):
            self._whose = text("", "eyebrow", "h2")
            self._tiles = Keyed(self._draw, "tiles")
            ChatField(hand.sitting, lambda: hand.selected, "table")
        hand.watch(self._show)

    def _show(self) -> None:
        sitting, figure = self._hand.sitting, self._hand.figure
        say = sitting.say
        if figure and sitting.ruleset.card(sitting.view, figure.id).state == "dead":
            figure = None
        offers = sitting.ruleset.quick_rolls(sitting.view, figure.id) if figure else ()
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
        with button("", partial(self._check, worded), classes="tile") as made:
            Still(node("tile-face", *lines, node("tile-chance", worded.chance)))
        return made.classes("refused" if worded.reason else "")

    def _check(self, worded: Worded) -> None:
        self._hand.sitting.send(worded.command)
