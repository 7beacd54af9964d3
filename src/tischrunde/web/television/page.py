"""The television's page: what an onlooker may know, large enough to read from the sofa."""

from pathlib import Path

from nicegui import ui

from tischrunde.campaign import Library
from tischrunde.engine import PARTY, Figure
from tischrunde.tabletop.clock import Moment
from tischrunde.web.address import Address
from tischrunde.web.kit import Node, Still, box, dead_end, frame, node, stylesheet
from tischrunde.web.sitting import Sitting
from tischrunde.web.table.glances import Glances, card_of
from tischrunde.web.table.hand import Hand
from tischrunde.web.table.log import Log
from tischrunde.web.table.page import HERE as TABLE
from tischrunde.web.table.page import SLEEP_SECONDS
from tischrunde.web.table.party import GRAVE, HURT, share_of_health
from tischrunde.web.table.stage import Stage
from tischrunde.wording import _


def register(library: Library, address: Address) -> None:
    @ui.page("/tv/{token}", reconnect_timeout=SLEEP_SECONDS)
    def television(token: str) -> None:
        found = library.seat(token)
        if found and found[1].is_screen:
            Television(Sitting(*found, address, library))
        else:
            dead_end(_("Nobody sits here"), _("This link is not valid. Ask for a new one."))


class Television:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        frame(sitting.say(sitting.campaign.name), sitting.say)
        stylesheet(TABLE / "table.css")
        stylesheet(Path(__file__).with_name("television.css"))
        with box("television", "main") as self._root:
            log = Log(sitting)
            glances = Glances(sitting)
            self._hand = Hand(sitting)
            self._headline, self._party = Still(node("")), Still(node(""))
            Stage(self._hand, log, glances)
        self._root.props["inert"] = True
        self._hand.watch(self._show)

    def _show(self) -> None:
        view, say = self._sitting.view, self._sitting.say
        title = self._hand.waiting_text() or self._sitting.campaign.name
        self._headline.show(
            node(
                "tv-head",
                node("tv-title", say(title), tag="h1"),
                None if view.fight else node("muted", say(Moment(view.clock))),
                tag="header",
            )
        )
        party = (f for f in view.figures.values() if f.side == PARTY and f.approved)
        self._party.show(node("tv-party", *map(self._card, party), tag="aside"))
        mapless = "" if view.scene and view.scene.board else "mapless"
        self._root.classes(replace=f"television {'fighting' if view.fight else 'calm'} {mapless}")

    def _card(self, figure: Figure) -> Node:
        say = self._sitting.say
        card = card_of(self._sitting, figure)
        share = share_of_health(figure)
        wounds = "grave" if share <= GRAVE else "hurt" if share < HURT else ""
        awaited = "awaited-figure" if figure.id in self._hand.waiting_for else ""
        return node(
            f"card party-face {awaited} {card.state}",
            node("party-name", say(figure.name)),
            node("party-health", say(card.doing or "") if card.state else say(card.health)),
            node(f"meter {wounds}", node("", style=f"width: {share:.0%}")),
        )
