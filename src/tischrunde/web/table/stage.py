"""The middle of the table: the map, and what floats over it."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Figure, Offer, World, evolve
from tischrunde.hexes import distance
from tischrunde.web.hexmap import HexMap, MapLabels, Overlay, Scenery, Token
from tischrunde.web.kit import Node, Panel, Still, box, node, stylesheet
from tischrunde.web.scenes import drawing, signals
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.scenes.tab import STYLE
from tischrunde.web.table.glances import Glances
from tischrunde.web.table.hand import Hand
from tischrunde.web.table.log import Log
from tischrunde.web.table.party import share_of_health
from tischrunde.wording import Percent


class Stage:
    def __init__(self, hand: Hand, log: Log, glances: Glances) -> None:
        self._glances = glances
        self._hand, self._log, self._sitting = hand, log, hand.sitting
        self._scene: Panel[Node] = Panel(Still, "scene")
        stylesheet(STYLE)
        with box("stage"):
            self._map = HexMap(
                hand.pick,
                MapLabels.worded(self._sitting.say),
                on_carry=hand.carry,
                on_point=partial(signals.point, self._sitting),
                overview=self._sitting.seat.is_screen,
            )
            self._strip = Still(node(""))
            self._newest: Panel[Node] = Panel(Still, "newest")
        # The log itself announces it.
        self._newest.props["aria-hidden"] = "true"
        # A card that has faded would otherwise show again with each return to the map.
        self._newest.on("animationend", js_handler="e => e.target.style.visibility = 'hidden'")
        signals.listen(self._sitting, self._map)
        self._sitting.show_moves = self._show_moves
        hand.watch(self._show)

    def _show_moves(self, view: World) -> bool:
        ways = {figure.id: (figure.hex, figure.facing, figure.trail) for figure in view.on_map}
        return view.shown is not None and self._map.glide(view.shown, ways)

    def _show(self) -> None:
        sitting, view = self._sitting, self._sitting.view
        self._strip.show(self._phases())
        self._newest.show(self._log.newest)
        scene = view.scene
        if scene is None:
            self._scene.show(None)
            return
        self._scene.show(drawing.parchment(sitting, scene))
        if scene.board:
            figure = self._hand.figure
            focus = figure.at if figure and figure in view.on_map else None
            self._map.show(
                scene.id,
                scene.board,
                self._tokens(),
                drawing.markers(sitting, scene),
                self._overlay(),
                focus,
                Scenery(backdrop(sitting, scene), draggable=sitting.seat.is_game_master),
                drawing.veil(sitting, scene),
            )

    def _phases(self) -> Node:
        say, status = self._sitting.say, self._sitting.ruleset.status(self._sitting.view)
        if status is None:
            return node("")
        steps = (
            node("phase phase-now" if index == status.current else "phase", say(step))
            for index, step in enumerate(status.steps)
        )
        return node("strip", node("strip-title", say(status.title)), *steps, tag="div")

    def _tokens(self) -> Iterator[Token]:
        view = self._sitting.view
        for token in drawing.plain_tokens(self._sitting, view):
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
        hand, say = self._hand, self._sitting.say
        if request := hand.request:
            target, chance = request.prompt.target, request.prompt.chance
            badge = say(Percent(chance)) if target and chance is not None else ""
            asked = hand.figure if hand.figure and request.by == (hand.figure.id,) else None
            start = asked.at if asked and asked in self._sitting.view.on_map else None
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
            badge="" if offer.chance is None else self._sitting.say(Percent(offer.chance)),
            line=offer.line,
            endangered=offer.endangered,
        )
