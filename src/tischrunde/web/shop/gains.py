"""The things that a player's figures have been given since the scene began."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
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
        session = self._session
        wanted = not (session.view.fight or session.seat.is_game_master)
        gains = {(gain.figure, gain.thing): gain for gain in self._gains()} if wanted else {}
        self._cards.show(dict(islice(gains.items(), MAX_CARDS)))

    def _gains(self) -> Iterator[Gain]:
        """What the seat's figures have got in this scene and still have, newest first."""
        session, say = self._session, self._session.say
        played = {f.id: f for f in session.view.figures.values() if f.id in session.seat.figures}
        characters = [figure for figure in played.values() if not figure.creature]
        entries = takewhile(lambda entry: not entry.lines[0].heading, reversed(self._log.entries))
        for figure, key in (gain for e in entries for line in e.lines for gain in line.gains):
            owner = played.get(figure)
            if owner and (thing := find_thing(owner.all_things, key)):
                own = characters == [owner]
                title = _("New in your possession") if own else _("New for {name}", name=owner)
                name = node("gain-name", say(thing_text(thing)))
                yield Gain(figure, key, node("ware-face", node("muted", say(title)), name))

    def _draw(self, gain: Gain) -> Button:
        read = partial(open_thing, self._session, gain.figure, gain.thing)
        return button(gain.face, read, classes="gain")
