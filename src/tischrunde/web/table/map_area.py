"""The middle of the table: the map, and what floats over it."""

from collections.abc import Iterable
from functools import lru_cache, partial

from tischrunde.engine import Figure, FigureId, Offer, Scene, World, evolve
from tischrunde.hexes import distance
from tischrunde.i18n import Percent
from tischrunde.web.hexmap import HexMap, Lighting, Overlay, Scenery, Token
from tischrunde.web.kit import Memo, Node, Panel, StaticHtml, box, node, stylesheet
from tischrunde.web.outlook import Outlook, outlook_on
from tischrunde.web.scenes import drawing, signals
from tischrunde.web.scenes.pictures import backdrop, picture_url
from tischrunde.web.scenes.tab import STYLE
from tischrunde.web.table.figure_status import share_of_health, statuses
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.party_sight import PartySight

STAY_HIDDEN = "e => e.animationName === 'newest-fades' && (e.target.style.visibility = 'hidden')"


def phases(outlook: Outlook) -> Node:
    say, status = outlook.say, outlook.ruleset.status(outlook.view)
    if status is None:
        return node("")
    steps = (
        node("phase phase-now" if index == status.current else "phase", say(step))
        for index, step in enumerate(status.steps)
    )
    return node("strip", node("strip-title", say(status.title)), *steps, tag="div")


def shared_tokens(outlook: Outlook) -> dict[FigureId, Token]:
    """The tokens as they look on all screens with one outlook."""
    view, tokens, known = outlook.view, {}, outlook.once(statuses)
    for token in drawing.bare_tokens(view, outlook.say):
        figure, status = view.figures[token.id], known[token.id]
        shown = evolve(
            token,
            title=" · ".join(filter(None, (token.title, status.health, status.doing))),
            health=share_of_health(figure),
            state=status.card.state,
            stance=status.card.stance,
            shield=status.card.shield,
            energy=status.card.energy,
            trail=figure.trail,
        )
        tokens[token.id] = _interned(shown)
    return tokens


@lru_cache(maxsize=1024)
def _interned(token: Token) -> Token:
    """One object for equal tokens, so that each page sees at a glance which have not changed."""
    return token


def _with_marks(marked: tuple[Token, str, bool, bool, bool, tuple[str, str] | None]) -> Token:
    """A shared token with what one page adds to it."""
    token, picture, active, selected, foe, pop = marked
    return evolve(token, picture=picture, active=active, selected=selected, foe=foe, pop=pop)


class MapArea:
    def __init__(self, selection: MapSelection, log: Log) -> None:
        self._selection, self._log, self._session = selection, log, selection.session
        self.scene: Panel[Node] = Panel(StaticHtml, "scene")
        self._own_tokens = Memo(_with_marks)
        stylesheet(STYLE)
        with box("stage"):
            self._map = HexMap(
                selection.pick,
                self._session.say,
                on_object=selection.pick,
                on_drag=selection.place_token,
                on_point=partial(signals.point, self._session),
                overview=self._session.seat.is_screen,
            )
            self._strip = StaticHtml(node(""))
            self._party_sight = PartySight(self._session, self._show)
            self._newest: Panel[Node] = Panel(StaticHtml, "newest")
        # The log itself announces it.
        self._newest.props["aria-hidden"] = "true"
        # A card that has faded would otherwise show again with each return to the map.
        self._newest.on("animationend", js_handler=STAY_HIDDEN)
        signals.listen(self._session, self._map)
        self._session.show_moves = self._show_moves
        self._session.show_sight = self._show_sight
        selection.watch(self._show)

    def _show_moves(self, view: World) -> bool:
        if self._party_sight.is_on or self._selection.table_hidden:
            return False
        drawn = self._session.view.figures
        changed = (figure for figure in view.on_map if figure is not drawn.get(figure.id))
        moves = {figure.id: (figure.hex, figure.facing, figure.trail) for figure in changed}
        return view.shown is not None and self._map.move_tokens(view.shown, moves)

    def _show_sight(self, view: World) -> bool:
        scene = view.scene
        if self._party_sight.is_on or not (scene and scene.board and scene.lifts_by_sight):
            return False
        return self._map.show_sight(scene, *self._fog_and_light(view, scene))

    @property
    def _all_seeing(self) -> bool:
        return self._session.seat.is_game_master and not self._party_sight.is_on

    def _fog_and_light(self, view: World, scene: Scene) -> tuple[tuple[str, ...], Lighting]:
        fog = drawing.fog_rows(self._session, scene) if self._all_seeing else ()
        return fog, drawing.lighting(view, scene, all_seeing=self._all_seeing)

    def _show(self) -> None:
        session, view = self._session, self._session.view
        if self._selection.table_hidden:
            self._log.pops = {}  # On return they would be old news.
            return
        self._strip.show(session.outlook.once(phases))
        self._newest.show(self._log.newest)
        self.scene.show(drawing.scene_text(session, view.scene) if view.scene else None)
        view = self._party_sight.refresh()
        if (scene := view.scene) and scene.board:
            figure = self._selection.figure
            focus = figure.at if figure and figure in view.on_map else None
            self._map.show(
                scene,
                self._tokens(view),
                drawing.markers(session, scene),
                evolve(self._overlay(), object=self._selection.aim.object),
                focus,
                Scenery(
                    backdrop(session, scene),
                    draggable=session.seat.is_game_master,
                    mastered=self._all_seeing,
                    fighting=view.fight is not None,
                ),
                *self._fog_and_light(view, scene),
            )

    def _tokens(self, view: World) -> Iterable[Token]:
        session, selection = self._session, self._selection
        own = selection.figure if view.fight else None
        outlook = session.outlook
        if self._party_sight.is_on:
            outlook = outlook_on(session.campaign, view, session.say)
        foes = {f.id for f in view.enemies_among(own, view.standing.values())} if own else ()
        figures, waiting, pops = view.figures, selection.waiting_for, self._log.pops
        marked = {
            key: (
                token,
                picture_url(session, portrait) if (portrait := figures[key].portrait) else "",
                key in waiting,
                key == selection.selected,
                key in foes and not token.asleep,
                pops.get(key),
            )
            for key, token in outlook.once(shared_tokens).items()
        }
        return self._own_tokens(marked).values()

    def _overlay(self) -> Overlay:
        selection, figure, say = self._selection, self._selection.figure, self._session.say
        if request := selection.request:
            target, chance = request.prompt.target, request.prompt.chance
            badge = say(Percent(chance)) if target and chance is not None else ""
            asked = figure if figure and request.by == (figure.id,) else None
            start = asked.at if asked and asked in self._session.view.on_map else None
            line = (start, target) if start and target and distance(start, target) > 1 else None
            return Overlay(target=target, badge=badge, line=line)
        offer = selection.shown_offer
        if offer is None or figure is None:
            return Overlay(reach=selection.reach)
        return self._offer_overlay(offer, figure)

    def _offer_overlay(self, offer: Offer, figure: Figure) -> Overlay:
        start = (figure.at,) if figure.at and offer.path[:1] != (figure.at,) else ()
        aim = self._selection.aim
        moves = offer.path or offer.facing not in (None, figure.facing)
        return Overlay(
            reach=self._selection.reach,
            path=(*start, *offer.path) if moves else (),
            facing=offer.facing,
            target=offer.target or (aim.at if offer.refusal and not aim.object else None),
            badge="" if offer.chance is None else self._session.say(Percent(offer.chance)),
            line=offer.line,
            endangered=offer.endangered,
        )
