"""The action bar: the table's proposal, the other offers, or the request that is waiting."""

from functools import partial

from tischrunde.engine import PARTY, Offer
from tischrunde.engine.copying import immutable
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.objects.headings import heading, state_text
from tischrunde.web.book.links import linked
from tischrunde.web.bots import BotBar
from tischrunde.web.checks.deeds import WaitingDeeds, describe_deed, may_describe_deed
from tischrunde.web.exploring.incidents import IncidentRows
from tischrunde.web.kit import Node, Panel, StaticHtml, box, button, icon_button, node
from tischrunde.web.table.actions.offers import (
    OfferView,
    bundle_offers,
    offer_button,
    open_group,
    open_list,
)
from tischrunde.web.table.actions.requests import Requests
from tischrunde.web.table.map_selection import MapSelection

BUTTONS_ON_DESKTOP = 3
BUTTONS_ON_PHONE = 2
LEFT, RIGHT = -1, 1


@immutable
class BarButtons:
    primary: OfferView | None
    others: tuple[tuple[OfferView, ...], ...]
    for_table: tuple[OfferView, ...]
    has_minor: bool
    can_turn: bool
    aimed: bool
    can_suggest: bool
    can_describe: bool


class ActionBar:
    def __init__(self, selection: MapSelection) -> None:
        self._selection, self._session = selection, selection.session
        self._say = selection.session.say
        with box("actions", "section", label=self._say(_("Actions"))) as self.root:
            if self._session.seat.is_game_master:
                self._session.watch(IncidentRows(self._session).show)
            self._caption = StaticHtml(node(""))
            self._caption.props["aria-live"] = "polite"
            self._buttons = Panel(self._draw, "action-buttons")
            self._requests = Requests(selection)
            WaitingDeeds(selection.session)
            BotBar(selection.session)
        selection.watch_on_table(self._show)

    def _show(self) -> None:
        selection = self._selection
        self._requests.show()
        buttons = None if selection.request else self._plan_buttons()
        self._buttons.show(buttons)
        self._caption.show(node("") if selection.request else self._caption_node())
        quiet = buttons is not None and buttons.primary is None
        self.root.classes(replace="actions quiet" if quiet else "actions")

    @property
    def _primary(self) -> Offer | None:
        for_table = (offer for offer in self._selection.table_offers if not offer.minor)
        return self._selection.proposal or next(for_table, None)

    @property
    def _offers(self) -> tuple[Offer, ...]:
        return (*self._selection.offers, *self._selection.table_offers)

    @property
    def _mapless(self) -> bool:
        return not self._session.view.has_map

    def _localize(self, offer: Offer) -> OfferView:
        return OfferView.of(offer, self._say, self._session.view.moment, brief=True)

    def _plan_buttons(self) -> BarButtons:
        selection, primary = self._selection, self._primary
        others = [self._localize(o) for o in selection.offers if o is not primary and not o.minor]
        bundles = sorted(bundle_offers(others), key=lambda bundle: all(o.reason for o in bundle))
        for_table = [o for o in selection.table_offers if o is not primary and not o.minor]
        placing = selection.session.seat.is_game_master and not selection.session.view.fight
        turns = any(offer.facing is not None for offer in selection.offers)
        if selection.object and not selection.session.view.fight:
            placing = turns = False
        moving = selection.selected if selection.selected in selection.to_act else None
        return BarButtons(
            primary=self._localize(primary) if primary else None,
            others=tuple(bundles),
            for_table=tuple(map(self._localize, for_table)),
            has_minor=any(o.minor and o is not primary for o in self._offers),
            can_turn=bool(selection.figure and selection.figure.at and (placing or turns)),
            aimed=selection.has_own_aim,
            can_suggest=selection.can_suggest,
            can_describe=bool(moving and may_describe_deed(selection.session, moving)),
        )

    def _caption_node(self) -> Node:
        selection, say = self._selection, self._say
        offer = selection.shown_offer
        title: Localizable | None
        detail: Localizable | None
        if thing := selection.object:
            title, detail = self._object_caption(thing, offer)
        elif offer:
            title, detail = offer.title or offer.label, offer.refusal or offer.detail
        else:
            offer = self._primary
            on_map = None if self._mapless else selection.figure
            title = selection.waiting_text() or (offer.title if offer else None) or on_map
            detail = self._hint() or (offer.refusal or offer.detail if offer else None)
        alarming = isinstance(detail, Refusal) or (offer and offer.warns and detail is offer.detail)
        words = linked(detail or "", selection.session.ruleset.book(), say)
        return node(
            "caption",
            node("caption-title", say(title or "")),
            node("caption-detail tone-bad" if alarming else "caption-detail", *words),
            tag="div",
        )

    def _object_caption(
        self, thing: AnyObject, offer: Offer | None
    ) -> tuple[Localizable, Localizable | None]:
        """An object's name over its state. A refusal or a warning takes the place of the state."""
        view, game_master = self._session.view, self._session.seat.is_game_master
        walker = self._selection.figure if offer and offer.path else None
        title, state = heading(view, thing, walker), state_text(thing, game_master=game_master)
        if offer and (offer.refusal or offer.warns):
            return Joined((title, state or None), " · "), offer.refusal or offer.detail
        if offer is None and (for_table := self._primary):
            return title, Joined((state or None, for_table.title), " · ")
        return title, Joined((state or None, offer.detail if offer else None), " · ")

    def _hint(self) -> Localizable | None:
        session, figure = self._session, self._selection.figure
        if session.view.scene and self._mapless:
            return None
        if session.view.incidents and not session.seat.is_game_master:
            return _("Waiting for the game master")
        if session.seat.is_game_master and figure is None and not self._selection.table_offers:
            exploring = is_for_exploring(session.view.scene)
            # In a dungeon the fallen enemies stay on the map all evening.
            fallen = (f for f in session.view.on_map if not f.up)
            if not session.view.fight and any(f.side == PARTY or not exploring for f in fallen):
                return _(
                    "For a rest, choose “Let time pass” under “Run the game” and switch on "
                    "“Everyone rests”."
                )
            if exploring:
                return None
            return _("Under “Figures” you can add characters and creatures for a fight.")
        if session.view.fight or figure is None or self._mapless:
            return None
        if session.seat.is_game_master:
            return _("Tap a hex to put {name} there.", name=figure)
        return _("Tap a hex to go there.") if figure in session.view.standing.values() else None

    def _draw(self, buttons: BarButtons) -> None:
        selection, say = self._selection, self._say
        with box("action-main"):
            if buttons.primary:
                offer_button(selection, buttons.primary, "primary")
            if buttons.can_turn:
                icon_button("rotate_left", say(_("Turn left")), lambda: selection.turn(LEFT))
                icon_button("rotate_right", say(_("Turn right")), lambda: selection.turn(RIGHT))
            if buttons.can_suggest:
                suggest = partial(selection.session.attempt, selection.suggest)
                icon_button("lightbulb", say(_("Suggestion")), suggest)
            if buttons.aimed:
                icon_button("close", say(_("Back to the proposal")), selection.clear_aim)
        with box("action-others"):
            for index, bundle in enumerate(buttons.others[:BUTTONS_ON_DESKTOP]):
                self._draw_bundle(bundle, "desktop-only" if index >= BUTTONS_ON_PHONE else "")
            if buttons.can_describe:
                label = say(_("Something else …")).replace(" …", "\u00a0…")
                button(label, self._describe_deed, classes="something-else")
            everywhere = buttons.has_minor or len(buttons.others) > BUTTONS_ON_DESKTOP
            if everywhere or len(buttons.others) > BUTTONS_ON_PHONE:
                more = partial(open_list, selection, say(_("More actions")), self._all_offers)
                label = say(_("More …")).replace(" …", "\u00a0…")
                button(label, more, classes="" if everywhere else "phone-only")
        with box("action-table"):
            for item in buttons.for_table:
                offer_button(selection, item)

    def _describe_deed(self) -> None:
        selection = self._selection
        if selection.selected:
            aimed = selection.proposal if selection.has_own_aim else None
            describe_deed(self._session, selection.selected, aimed)

    def _draw_bundle(self, bundle: tuple[OfferView, ...], classes: str) -> None:
        if len(bundle) == 1:
            offer_button(self._selection, bundle[0], classes=classes)
            return
        group = bundle[0].group
        open_it = partial(open_group, self._selection, group, self._all_offers)
        button(f"{group}\u00a0…", open_it, classes=classes)

    def _all_offers(self) -> list[OfferView]:
        moment = self._session.view.moment
        items = (OfferView.of(offer, self._say, moment) for offer in self._offers)
        return sorted(items, key=lambda item: bool(item.reason))
