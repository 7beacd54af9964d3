"""Rolls that are always at hand: the selected figure's checks, and a field for any dice."""

import re
from functools import partial

from nicegui import ui

from tischrunde.tabletop.rolling import RollDice
from tischrunde.web.kit import Button, Keyed, Still, box, button, icon_button, node, text
from tischrunde.web.table.hand import Hand
from tischrunde.web.table.offers import Worded
from tischrunde.wording import _

CHAT_PREFIX = re.compile(r"^\s*/[wr]\s+|^\s*/[wr](?=\d+[wd])", re.IGNORECASE)


class Rolls:
    def __init__(self, hand: Hand) -> None:
        self._hand, say = hand, hand.sitting.say
        with box("rolls", "section", label=say(_("Rolls"))):
            self._whose = text("", "eyebrow", "h2")
            self._tiles = Keyed(self._draw, "tiles")
            with box("dice-field"):
                self._field = ui.input(placeholder=say(_("Any dice, such as 3d6+2")))
                icon_button("casino", say(_("Roll these dice")), self._roll)
        self._field.classes("grow").on("keydown.enter", self._roll, [])
        self._field.props.update({"aria-label": say(_("Dice to roll")), "autocomplete": "off"})
        hand.watch(self._show)

    def _show(self) -> None:
        sitting, figure = self._hand.sitting, self._hand.figure
        say = sitting.say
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

    def _roll(self) -> None:
        expression = CHAT_PREFIX.sub("", self._field.value or "")
        if self._hand.sitting.send(RollDice(expression, self._hand.selected)):
            self._field.set_value("")
