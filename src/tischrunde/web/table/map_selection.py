"""The selected figure and target hex of one page, and what the rules offer for them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tischrunde.board import Door, ObjectId
from tischrunde.campaign import Asked
from tischrunde.engine import PARTY, Aim, Command, Figure, FigureId, Offer, Waivable, evolve
from tischrunde.engine.objects import AnyObject, Container
from tischrunde.engine.reach import Reach
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, Text, _
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.riding import free_mounts
from tischrunde.tabletop.objects.handling import Direction, Handling
from tischrunde.tabletop.objects.offers import game_master_offers
from tischrunde.web.bots import suggested_offer
from tischrunde.web.presence import on_coming_and_going, unattended_figures
from tischrunde.web.session import PageSession

MAX_NAMES = 3


def _in_group(offer: Offer, group: Localizable) -> Offer:
    return evolve(offer, group=group, label=Joined((group, offer.label), ": "))


class MapSelection:
    """State without elements. The parts of the page `watch` it, and redraw when it changes."""

    def __init__(self, session: PageSession) -> None:
        self.session = session
        self.selected: FigureId | None = session.selection.figure
        """The page's selection, unless a request or a turn in a fight calls for another figure."""
        self.table_hidden = False
        """Whether another tab is open. That tab keeps its figure, whoever's move it is."""
        self.on_phone = False
        """Whether the browser has said that it shows the phone's layout."""
        self.aim = Aim()
        self.to_move: list[FigureId] = []
        """The figures whose move is due and is this seat's to make."""
        self.can_hover = True
        self.to_act: Sequence[FigureId] = ()
        self._awaiting_word: set[FigureId] = set()
        """The figures whose move is a deed that the game master has yet to allow."""
        self.unattended: set[FigureId] = set()
        """For the game master, the figures whose players are not connected."""
        self.offers: Sequence[Offer] = ()
        """The rule set is not asked for any while the table is hidden."""
        self._moment, self._scene = session.view.moment, session.view.shown
        self._figures = session.view.figures
        self._previewed: Command[Any] | None = None
        self._promoted: tuple[Any, ...] | None = None
        """The `_offer_key` of an offer that was made the proposal, so that its warning shows."""
        self._taken_over: str | None = None
        self._selected_by_request = False
        self._chosen_elsewhere = False
        self._watchers: list[Callable[[], None]] = []
        chosen = self.selected
        self._on_game_change()
        if chosen in self.to_move and chosen != self.selected:
            session.selection.set(chosen)
            self._adopt_selection()
        session.on_change(self._on_game_change)
        session.selection.on_pick(self._adopt_selection)
        if session.seat.is_game_master:
            on_coming_and_going(session.campaign, self._on_presence_change)

    def watch(self, draw: Callable[[], None]) -> None:
        self._watchers.append(draw)
        draw()

    def watch_on_table(self, draw: Callable[[], None]) -> None:
        """`watch` for a part that other tabs hide. It is drawn when it comes back into view."""
        self.watch(lambda: None if self.table_hidden else draw())

    # State

    @property
    def figure(self) -> Figure | None:
        return self.session.view.figures.get(self.selected or "")

    @property
    def object(self) -> AnyObject | None:
        scene = self.session.view.scene
        return scene.objects.get(self.aim.object) if scene and self.aim.object else None

    @property
    def request(self) -> Asked | None:
        """The request that this page is to answer now."""
        return next((a for a in self.asked if a.own or a.id == self._taken_over), None)

    @property
    def has_own_aim(self) -> bool:
        """Whether the viewer has aimed or chosen something other than the default proposal."""
        return self.aim != Aim() or bool(self.offers and self._is_promoted(self.offers[0]))

    @property
    def proposal(self) -> Offer | None:
        """The selected figure's first offer, if it is that figure's move or it has been aimed."""
        wanted = self.selected in self.to_act or self.has_own_aim
        return self.offers[0] if self.offers and wanted and not self.request else None

    @property
    def shown_offer(self) -> Offer | None:
        """The offer that the map and the bar describe."""
        everything = () if self.request else (*self.offers, *self.table_offers)
        return next((o for o in everything if o.command == self._previewed), self.proposal)

    def waiting_text(self) -> Text | None:
        if self._awaiting_word and not self.session.seat.is_game_master:
            return _("Waiting for the game master")
        figures = self.session.view.figures
        names = [
            _("{name} (not connected)", name=figures[key].name)
            if key in self.unattended
            else figures[key].name
            for key in self.waiting_for
        ]
        if len(names) > MAX_NAMES:
            return _("Waiting for {name} and {count} others", name=names[0], count=len(names) - 1)
        if names:
            return _("Waiting for {names}", names=Joined(names))
        if self.session.view.fight and not self.session.seat.is_game_master:
            return _("Waiting for the game master")
        return None

    # Input

    def select(self, figure_id: FigureId) -> None:
        """Select a figure, or aim at it if the seat does not play it."""
        view = self.session.view
        figure = view.figures.get(figure_id)
        if figure and self.session.seat.viewer.plays(figure_id):
            # Outside a fight, the game master puts a figure down again to roll without one.
            again = figure_id == self.selected and not view.fight
            self.selected = None if again and self.session.seat.is_game_master else figure_id
            self._selected_by_request = False
            self._share_selection()
            self._aim_at(Aim())
        elif figure and figure in view.on_map:
            self._aim_at(Aim(figure.at))

    def pick(self, at: Hex, key: ObjectId | None = None) -> None:
        """Handle a tap on a hex, or on an object there. It selects, aims, or confirms the aim."""
        view, figure = self.session.view, self.figure
        there = view.standing.get(at)
        acting = figure is not None and figure.id in self.to_act
        key = self._meant_object(key, there)
        again = key == self.aim.object and (key is not None or at == self.aim.at)
        # A second tap must not give away a secret door or a trap whose note is being read.
        if again and self.proposal and not isinstance(self.proposal.command, Direction):
            self.play(self.proposal, view.moment)
        elif key:
            self._aim_at(Aim(at, object=key))
        elif (
            there and figure and acting and (there is figure or not view.are_friends(figure, there))
        ) or (there and figure and self._would_mount(figure, there)):
            self._aim_at(Aim(at))
        elif there and self.session.seat.viewer.plays(there.id):
            self.select(there.id)
        elif figure:
            self._aim_at(Aim(at))

    def _meant_object(self, key: ObjectId | None, there: Figure | None) -> ObjectId | None:
        """The tapped object, unless the tap means a figure that stands on it or in its doorway."""
        scene = self.session.view.scene
        thing = scene.objects.get(key) if scene and key else None
        free = there is None or there is self.figure
        return key if thing and (free or (isinstance(thing, Door) and not thing.open)) else None

    def _would_mount(self, figure: Figure, other: Figure) -> bool:
        """Whether a tap on a figure means mounting it. Between fights the game master selects."""
        view = self.session.view
        due = figure.id in self.to_act if view.fight else not self.session.seat.is_game_master
        return due and other in free_mounts(view, figure)

    def place_token(self, figure: FigureId, at: Hex) -> None:
        """Place a token where the game master has dragged it."""
        self.session.send(Place(figure, at))

    def turn(self, sixths: int) -> None:
        if figure := self.figure:
            proposed = self.proposal.facing if self.proposal else None
            facings = (self.aim.facing, proposed, figure.facing)
            facing = next(f for f in facings if f is not None)
            self._aim_at(replace(self.aim, facing=(facing + sixths) % 6))

    def clear_aim(self) -> None:
        self._promoted = None
        self._aim_at(Aim())

    def preview(self, command: Command[Any] | None) -> None:
        before, self._previewed = self.shown_offer, command
        if self.shown_offer is not before:
            self._notify()

    def play(self, offer: Offer, moment: str) -> None:
        """Send an offer's command. One with a waivable refusal is sent too, and opens a dialog.

        An offer that warns is played only as the proposal, which shows its warning on any screen.
        """
        refusal = offer.refusal
        if refusal and not isinstance(refusal, Waivable):
            self.session.refuse(refusal)
        elif offer.warns and not (self.proposal and self.proposal.command == offer.command):
            self.session.attempt(lambda: self._propose(offer))
        elif self.session.send(offer.command, moment) and (self.has_own_aim or self._promoted):
            self._promoted = None
            self._aim_at(Aim(object=self._still_of_interest(offer)))

    def _still_of_interest(self, played: Offer) -> ObjectId | None:
        """What stays selected: the game master's object, a door that stays shut, or a container."""
        view, command = self.session.view, played.command
        if isinstance(command, Direction):
            return command.object
        key = None if played.path else self.aim.object
        key = command.object if isinstance(command, Handling) else key
        thing = view.scene.objects.get(key) if key and view.scene and not view.fight else None
        more = isinstance(thing, Container) or (isinstance(thing, Door) and not thing.open)
        return key if more else None

    def _propose(self, offer: Offer) -> None:
        self._promoted, self._previewed = self._offer_key(offer), None
        self._update_offers()

    def _offer_key(self, offer: Offer) -> tuple[Any, ...]:
        """A key that stays the same while the figure turns and others move, within one phase."""
        command, moment = offer.command, self.session.view.moment
        return moment, self.aim.at, command.kind, vars(command) | {"facing": None}

    def _is_promoted(self, offer: Offer) -> bool:
        return self._promoted is not None and self._promoted == self._offer_key(offer)

    @property
    def can_suggest(self) -> bool:
        return self.session.seat.is_game_master and self.selected in self.to_act

    def suggest(self) -> None:
        """Make a bot's move the proposal, until the game or the aim changes."""
        offer = suggested_offer(self.session, self.selected or "")
        self.aim, self._previewed, self._promoted = Aim(), None, None
        self._update_offers(first=offer)

    def take_over(self, request_id: str | None) -> None:
        """Let the game master answer a player's request, or with `None` leave it to them again."""
        self._taken_over = request_id
        self._select_asked()
        self._update_offers()

    def set_table_hidden(self, table_hidden: bool) -> None:
        """Say whether the open tab hides the table."""
        if table_hidden != self.table_hidden:
            self.table_hidden = table_hidden
            if table_hidden:
                self.session.selection.set(self.session.selection.figure)
            self._adopt_selection()

    def set_can_hover(self, can_hover: bool) -> None:
        """Say whether the device has a mouse, under which the map shows the way to a hex."""
        self.can_hover = can_hover
        if can_hover:
            self._update_offers()

    def set_on_phone(self, on_phone: bool) -> None:
        self.on_phone = on_phone
        if not on_phone:
            self._notify()

    # Following the game and the other tabs

    def _adopt_selection(self) -> None:
        """Adopt the page's selection, unless it is from another tab and a figure's move is due."""
        session, chosen = self.session, self.session.selection.figure
        played = chosen in session.view.figures and session.seat.viewer.plays(chosen or "")
        wanted = chosen in self.to_move or not self.to_move or not self._chosen_elsewhere
        if played and wanted and chosen != self.selected:
            self.selected, self.aim, self._previewed = chosen, Aim(), None
            self._selected_by_request = False
            self._select_asked()
        self._chosen_elsewhere = self.table_hidden
        self._share_selection()
        self._update_offers()

    def _share_selection(self) -> None:
        """Update the page's selection. In a fight it changes too often to be worth saving."""
        if not self.table_hidden and not self._selected_by_request:
            self.session.selection.set(self.selected, save=self.session.view.fight is None)

    def _on_presence_change(self) -> None:
        figures = unattended_figures(self.session.campaign)
        if figures != self.unattended and self.session.seat.id in self.session.campaign.seats:
            self.unattended = figures
            self._notify()

    def _on_game_change(self) -> None:
        session, view, seat = self.session, self.session.view, self.session.seat
        if seat.is_game_master:
            self.unattended = unattended_figures(session.campaign)
        has_acted, was_idle = self.selected in self.to_act, not self.to_move
        acting = session.ruleset.to_act(view)
        self._awaiting_word = view.deeds.keys() & acting
        self.to_act = [figure for figure in acting if figure not in self._awaiting_word]
        viewer = session.campaign.viewer(seat.id)
        self.to_move = [figure for figure in self.to_act if figure in viewer.figures]
        self.asked = [a for a in session.campaign.asked(seat.id) if not self._left_to_a_bot(a)]
        self.waiting_for = session.campaign.waiting_for(seat.id)
        # A player may end a phase in which nobody else has a move but bots that have passed.
        if not seat.is_game_master and self.to_move:
            viewer = replace(viewer, figures=viewer.figures | session.campaign.bots.passing)
        self.table_offers = session.ruleset.table_offers(view, viewer)
        has_acted = has_acted and self.selected not in self.to_act
        # After a request, such as a dodge, the selection goes back to whoever has to move,
        # or else to the chosen figure.
        borrowed, self._selected_by_request = self._selected_by_request, False
        if borrowed and not self.to_move:
            self.selected = session.selection.figure
        lost = self.figure is None or not seat.viewer.plays(self.figure.id)
        if view.shown != self._scene and (figure := self.figure):
            left_behind = figure.side != PARTY and figure.scene not in (None, view.shown)
            lost = lost or view.is_elsewhere(figure) or (left_behind and seat.is_game_master)
        due = (was_idle or (borrowed and self.selected not in self.to_move)) and self.to_move
        if lost or has_acted or view.moment != self._moment or due:
            known = (session.selection.figure, self.selected, *seat.figures)
            played = (figure for figure in known if figure in seat.figures)
            own = sorted(played, key=lambda figure: view.around(figure) is not view)
            candidates = (figure for figure in (*self.to_move, *own) if figure in view.figures)
            before, self.selected = self.selected, next(candidates, None)
            # Without a figure, the game master keeps an object's note open while others play.
            reading = self.aim.object if before is None and self.selected is None else None
            self.aim, self._previewed = Aim(object=reading), None
        if self._was_led_away():
            self.aim, self._previewed = Aim(), None
        self._moment, self._scene = view.moment, view.shown
        self._figures = view.figures
        self._select_asked()
        self._share_selection()
        self._update_offers()

    def _was_led_away(self) -> bool:
        """Whether the figure has just followed its leader, which leaves its own aim behind."""
        session, figure = self.session, self.figure
        if figure is None or session.seat.is_game_master or not session.view.leader_of(figure):
            return False
        return self._figures.get(figure.id, figure).at != figure.at

    def _left_to_a_bot(self, asked: Asked) -> bool:
        """Whether bots will answer a request. While they are paused, the game master can."""
        campaign = self.session.campaign
        steps_in = campaign.bots.assignments.paused and self.session.seat.is_game_master
        return not asked.own and not steps_in and all(map(campaign.bots.temper_of, asked.by))

    def _select_asked(self) -> None:
        """Select the figure that is asked, unless the request is for several."""
        by = self.request.by if self.request else ()
        if len(by) == 1 and by[0] != self.selected and by[0] in self.session.view.figures:
            self.selected, self.aim, self._previewed = by[0], Aim(), None
            self._selected_by_request = True

    def _aim_at(self, aim: Aim) -> None:
        self.aim, self._previewed = aim, None
        self._update_offers()

    def _update_offers(self, first: Offer | None = None) -> None:
        session, figure, thing = self.session, self.figure, self.object
        if self.aim.object and not thing:
            self.aim = Aim()
        session.selection.object = self.aim.object
        here = figure if figure and not session.view.is_elsewhere(figure) else None
        awaits_word = self.selected in self._awaiting_word and not session.seat.is_game_master
        if awaits_word or self.table_hidden:
            here = None
        self.offers = session.ruleset.offers(session.view, here.id, self.aim) if here else ()
        idle = not session.view.fight or (figure and session.view.stays_out(figure))
        placing = session.seat.is_game_master and idle and self.aim != Aim()
        if figure and placing and (at := self.aim.at or (None if thing else figure.at)):
            self.offers = (self._place_offer(figure, at), *self.offers)
        if thing and session.seat.is_game_master:
            self.offers = self._with_directions(thing)
        first = first or next(filter(self._is_promoted, self.offers), None)
        if first:
            self.offers = (first, *(o for o in self.offers if o.command != first.command))
        reach = session.ruleset.reach(session.view, here.id) if here else {}
        if isinstance(reach, Reach):
            reach = dict(reach) if self.can_hover else reach.without_ways()
        self.reach = reach
        self._notify()

    def _with_directions(self, thing: AnyObject) -> Sequence[Offer]:
        """The game master's own word on an object leads, unless the figure's move is due."""
        direct = game_master_offers(self.session.view, thing.id)
        if self.selected in self.to_act:
            return (*self.offers, *(_in_group(o, _("Without a figure")) for o in direct))
        if not (direct and self.figure):
            return (*direct, *self.offers)
        return (*direct, *(evolve(_in_group(o, self.figure), minor=True) for o in self.offers))

    def _place_offer(self, figure: Figure, at: Hex) -> Offer:
        command = Place(figure.id, at, self.aim.facing)
        return Offer(
            label=_("Put here"),
            title=_("Place {name}", name=figure),
            command=command,
            refusal=command.refusal(self.session.view),
            path=(at,),
            facing=figure.facing if self.aim.facing is None else self.aim.facing,
        )

    def _notify(self) -> None:
        if self.session.revoked:
            return
        for draw in self._watchers:
            draw()
