"""The middle of the table: the map, and what floats over it."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Figure, Offer, World, evolve
from tischrunde.hexes import distance
from tischrunde.i18n import Percent
from tischrunde.web.hexmap import HexMap, Overlay, Scenery, Token
from tischrunde.web.kit import Node, Panel, StaticHtml, box, node, stylesheet
from tischrunde.web.scenes import drawing, signals
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.scenes.tab import STYLE
from tischrunde.web.table.figure_status import Glances
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.party import share_of_health


class Stage:
    def __init__(self, hand: MapSelection, log: Log, glances: Glances) -> None:
        self._glances = glances
        self._hand, self._log, self._session = hand, log, hand.session
        self._scene: Panel[Node] = Panel(StaticHtml, "scene")
        stylesheet(STYLE)
        with box("stage"):
            self._map = HexMap(
                hand.pick,
                self._session.say,
                on_carry=hand.carry,
                on_point=partial(signals.point, self._session),
                overview=self._session.seat.is_screen,
            )
            self._strip = StaticHtml(node(""))
            self._newest: Panel[Node] = Panel(StaticHtml, "newest")
        # The log itself announces it.
        self._newest.props["aria-hidden"] = "true"
        # A card that has faded would otherwise show again with each return to the map.
        self._newest.on("animationend", js_handler="e => e.target.style.visibility = 'hidden'")
        signals.listen(self._session, self._map)
        self._session.show_moves = self._show_moves
        hand.watch(self._show)

    def _show_moves(self, view: World) -> bool:
        ways = {figure.id: (figure.hex, figure.facing, figure.trail) for figure in view.on_map}
        return view.shown is not None and self._map.glide(view.shown, ways)

    def _show(self) -> None:
        session, view = self._session, self._session.view
        self._strip.show(self._phases())
        self._newest.show(self._log.newest)
        scene = view.scene
        if scene is None:
            self._scene.show(None)
            return
        self._scene.show(drawing.parchment(session, scene))
        if scene.board:
            figure = self._hand.figure
            focus = figure.at if figure and figure in view.on_map else None
            self._map.show(
                scene.id,
                scene.board,
                self._tokens(),
                drawing.markers(session, scene),
                self._overlay(),
                focus,
                Scenery(backdrop(session, scene), draggable=session.seat.is_game_master),
                drawing.veil(session, scene),
            )

    def _phases(self) -> Node:
        say, status = self._session.say, self._session.ruleset.status(self._session.view)
        if status is None:
            return node("")
        steps = (
            node("phase phase-now" if index == status.current else "phase", say(step))
            for index, step in enumerate(status.steps)
        )
        return node("strip", node("strip-title", say(status.title)), *steps, tag="div")

    def _tokens(self) -> Iterator[Token]:
        view = self._session.view
        for token in drawing.plain_tokens(self._session, view):
            figure = view.figures[token.id]
            glance = self._glances.by_figure[figure.id]
            card = glance.card
            yield evolve(
                token,
                title=" · ".join(filter(None, (token.title, glance.health, glance.doing))),
                health=share_of_health(figure),
                state=card.state,
                stance=card.stance,
                shield=card.shield,
                energy=card.energy,
                active=figure.id in self._hand.waiting_for,
                selected=figure.id == self._hand.selected,
                trail=figure.trail,
                pop=self._log.pops.get(figure.id),
            )

    def _overlay(self) -> Overlay:
        hand, say = self._hand, self._session.say
        if request := hand.request:
            target, chance = request.prompt.target, request.prompt.chance
            badge = say(Percent(chance)) if target and chance is not None else ""
            asked = hand.figure if hand.figure and request.by == (hand.figure.id,) else None
            start = asked.at if asked and asked in self._session.view.on_map else None
            line = (start, target) if start and target and distance(start, target) > 1 else None
            return Overlay(target=target, badge=badge, line=line)
        offer = hand.shown
        if offer is None or hand.figure is None:
            return Overlay(reach=hand.reach)
        return self._proposed(offer, hand.figure)

    def _proposed(self, offer: Offer, figure: Figure) -> Overlay:
        start = (figure.at,) if figure.at and offer.path[:1] != (figure.at,) else ()
        moves = offer.path or offer.facing not in (None, figure.facing)
        return Overlay(
            reach=self._hand.reach,
            path=(*start, *offer.path) if moves else (),
            facing=offer.facing,
            target=offer.target or (self._hand.aim.at if offer.refusal else None),
            badge="" if offer.chance is None else self._session.say(Percent(offer.chance)),
            line=offer.line,
            endangered=offer.endangered,
        )
