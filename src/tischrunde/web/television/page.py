"""The television's page: what an onlooker may know, large enough to read from the sofa."""

from pathlib import Path

from tischrunde.engine import PARTY, Figure
from tischrunde.tabletop.clock import Moment
from tischrunde.web.kit import Node, StaticHtml, begin_page, box, node, stylesheet
from tischrunde.web.session import PageSession
from tischrunde.web.table.figure_status import share_of_health, statuses
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_area import MapArea
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.page import HERE as TABLE
from tischrunde.web.table.party import health_meter
from tischrunde.web.talk.people import People


class Television:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        begin_page(session.say(session.campaign.name), session.say)
        stylesheet(TABLE / "table.css")
        stylesheet(TABLE.parent / "talk" / "talk.css")
        stylesheet(Path(__file__).with_name("television.css"))
        with box("television", "main") as self._root:
            log = Log(session)
            self._selection = MapSelection(session)
            self._headline, self._party = StaticHtml(node("")), StaticHtml(node(""))
            MapArea(self._selection, log)
            People(self._selection, log)
        self._root.props["inert"] = True
        self._selection.watch(self._show)

    def _show(self) -> None:
        view, say = self._session.view, self._session.say
        title = self._selection.waiting_text() or self._session.campaign.name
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
        mapless = "" if view.has_map else "mapless"
        self._root.classes(replace=f"television {'fighting' if view.fight else 'calm'} {mapless}")

    def _card(self, figure: Figure) -> Node:
        say = self._session.say
        status = self._session.outlook.once(statuses)[figure.id]
        awaited = "awaited-figure" if figure.id in self._selection.waiting_for else ""
        return node(
            f"card party-face {awaited} {status.card.state}",
            node("party-name", say(figure.name)),
            node("party-health", status.doing if status.card.state else status.health),
            health_meter(share_of_health(figure)),
        )
