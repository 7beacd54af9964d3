"""The things that a player's figures have been given since the scene began."""

from functools import partial
from typing import NamedTuple

from tischrunde.engine import FigureId, ThingId
from tischrunde.i18n import _
from tischrunde.tabletop.inventory.piles import find_thing, thing_text
from tischrunde.web.kit import Button, Keyed, Node, box, button, node, stylesheet
from tischrunde.web.session import PageSession
from tischrunde.web.shop.rows import STYLE
from tischrunde.web.shop.things import open_thing
from tischrunde.web.table.log import Log

MAX_CARDS = 3


class Gain(NamedTuple):
    figure: FigureId
    thing: ThingId
    face: Node


class Gains:
    """They are read from the log, so that a phone which has slept or reloaded still has them."""

    def __init__(self, session: PageSession, log: Log) -> None:
        self._session, self._log = session, log
        stylesheet(STYLE)
        with box("gains", "section"):
            self._cards: Keyed[Gain] = Keyed(self._draw, "finds")
        session.watch(self._show)

    def _show(self) -> None:
        session, say = self._session, self._session.say
        played = (f for f in session.view.figures.values() if f.id in session.seat.figures)
        characters = [figure for figure in played if not figure.creature]
        gains: dict[tuple[FigureId, ThingId], Gain] = {}
        for entry in (
            () if session.view.fight or session.seat.is_game_master else reversed(self._log.entries)
        ):
            if entry.lines[0].heading:
                break
            for figure, key in (gain for line in entry.lines for gain in line.gains):
                owner = session.view.figures.get(figure) if figure in session.seat.figures else None
                thing = find_thing(owner.all_things, key) if owner else None
                if owner and thing and len(gains) < MAX_CARDS:
                    own = characters == [owner]
                    title = _("New in your possession") if own else _("New for {name}", name=owner)
                    name = node("gain-name", say(thing_text(thing)))
                    face = node("ware-face", node("muted", say(title)), name)
                    gains[figure, key] = Gain(figure, key, face)
        self._cards.show(gains)

    def _draw(self, gain: Gain) -> Button:
        read = partial(open_thing, self._session, gain.figure, gain.thing)
        return button(gain.face, read, classes="gain")
