"""The panel with the selected figure's quick checks, and the field for chat and dice."""

from functools import partial

from tischrunde.i18n import _, in_context
from tischrunde.web.chronicle.chat import ChatField, focus_chat
from tischrunde.web.kit import Button, Keyed, box, button, node, text
from tischrunde.web.table.actions.offers import OfferView
from tischrunde.web.table.figure_status import card_of
from tischrunde.web.table.map_selection import MapSelection


class Rolls:
    def __init__(self, selection: MapSelection) -> None:
        self._selection, say = selection, selection.session.say
        with box("rolls", "section", label=say(_("Rolls"))) as self._root:
            self._title = text("", "eyebrow", "h2")
            self._tiles = Keyed(self._draw, "tiles")
            button(say(in_context("button", "Talk")), self._toggle_field, classes="say phone-only")
            ChatField(selection.session, lambda: selection.selected, "table")
        selection.watch_on_table(self._show)

    def _toggle_field(self) -> None:
        """A phone shows the chat field only when it is wanted."""
        self._root.classes(toggle="speaking")
        focus_chat()

    def _show(self) -> None:
        session, figure = self._selection.session, self._selection.figure
        if self._selection.on_phone and session.view.fight and session.view.has_map:
            return  # The map takes the place of the tiles.
        say = session.say
        if figure and card_of(session.outlook, figure).state == "dead":
            figure = None
        offers = session.ruleset.quick_rolls(session.view, figure.id) if figure else ()
        self._title.set_text(say(_("Roll for {name}", name=figure)) if figure else "")
        # A check belongs to no phase, so its tile outlasts them.
        tiles = [
            (OfferView.of(offer, say, ""), "" if offer.value is None else say(offer.value))
            for offer in offers
        ]
        self._tiles.show(dict(enumerate(tiles)))

    def _draw(self, tile: tuple[OfferView, str]) -> Button:
        item, value = tile
        lines = node("tile-label", item.label), node("tile-value", value)
        content = node("tile-face", *lines, node("tile-chance", item.chance))
        send = partial(self._selection.session.send, item.command)
        return button(content, send, classes="tile refused" if item.reason else "tile")
