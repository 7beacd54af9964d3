"""The action bar: the table's proposal, the other offers, or the request that is waiting."""

from dataclasses import dataclass
from functools import partial

from tischrunde.engine import Offer
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.web.book.links import linked
from tischrunde.web.bots import BotBar
from tischrunde.web.improvising.brawl import able_to_brawl, open_brawl
from tischrunde.web.kit import Node, Panel, StaticHtml, box, button, icon_button, node
from tischrunde.web.screens import screens_of
from tischrunde.web.table.actions.offers import Worded, bundled, offer_button, open_list
from tischrunde.web.table.actions.requests import Requests
from tischrunde.web.table.map_selection import MapSelection

ROOM_ON_DESKTOP = 3
ROOM_ON_PHONE = 2
LEFT, RIGHT = -1, 1


@dataclass(frozen=True)
class Buttons:
    primary: Worded | None
    others: tuple[tuple[Worded, ...], ...]
    for_table: tuple[Worded, ...]
    has_minor: bool
    can_turn: bool
    aimed: bool
    brawl: bool
    can_suggest: bool


class ActionBar:
    def __init__(self, hand: MapSelection) -> None:
        self._hand, self._say = hand, hand.session.say
        with box("actions", "section", label=self._say(_("Actions"))) as self._bar:
            self._caption = StaticHtml(node(""))
            self._caption.props["aria-live"] = "polite"
            self._buttons = Panel(self._draw, "action-buttons")
            self._requests = Requests(hand)
            BotBar(hand.session)
        hand.watch(self._show)

    def _show(self) -> None:
        hand = self._hand
        self._requests.show()
        buttons = None if hand.request else self._arrange()
        self._buttons.show(buttons)
        self._caption.show(node("") if hand.request else self._describe())
        quiet = buttons is not None and buttons.primary is None and not buttons.brawl
        self._bar.classes(replace="actions quiet" if quiet else "actions")

    @property
    def _primary(self) -> Offer | None:
        return self._hand.proposal or next(
            (offer for offer in self._hand.table_offers if not offer.minor), None
        )

    @property
    def _mapless(self) -> bool:
        scene = self._hand.session.view.scene
        return scene is None or scene.board is None

    @property
    def _offers_brawl(self) -> bool:
        session, view = self._hand.session, self._hand.session.view
        if not (session.seat.is_game_master and self._mapless):
            return False
        return len({view.figures[key].side for key in able_to_brawl(view)}) > 1

    def _word(self, offer: Offer) -> Worded:
        return Worded.of(offer, self._say, self._hand.session.view.moment)

    def _arrange(self) -> Buttons:
        hand, primary = self._hand, self._primary
        others = [self._word(o) for o in hand.offers if o is not primary and not o.minor]
        bundles = sorted(bundled(others), key=lambda bundle: all(w.reason for w in bundle))
        for_table = [o for o in hand.table_offers if o is not primary and not o.minor]
        placing = hand.session.seat.is_game_master and not hand.session.view.fight
        turns = any(offer.facing is not None for offer in hand.offers)
        return Buttons(
            primary=self._word(primary) if primary else None,
            others=tuple(bundles),
            for_table=tuple(map(self._word, for_table)),
            has_minor=any(o.minor and o is not primary for o in (*hand.offers, *hand.table_offers)),
            can_turn=bool(hand.figure and hand.figure.at and (placing or turns)),
            aimed=hand.departed,
            brawl=self._offers_brawl,
            can_suggest=hand.may_ask_a_bot,
        )

    def _describe(self) -> Node:
        hand, say = self._hand, self._say
        offer = hand.shown
        title: Localizable | None
        if offer:
            title, detail = offer.title or offer.label, offer.refusal or offer.detail
        else:
            offer = self._primary
            title = hand.waiting_text() or (offer.title if offer else None) or hand.figure
            detail = self._hint() or (offer.refusal or offer.detail if offer else None)
        alarming = isinstance(detail, Refusal) or (offer and offer.warns and detail is offer.detail)
        words = linked(detail or "", hand.session.ruleset.book(), say)
        return node(
            "caption",
            node("caption-title", say(title or "")),
            node("caption-detail tone-bad" if alarming else "caption-detail", *words),
            tag="div",
        )

    def _hint(self) -> Localizable | None:
        session, figure = self._hand.session, self._hand.figure
        if self._offers_brawl:
            return _("This scene has no map. In a brawl you say who strikes whom.")
        if session.seat.is_game_master and figure is None and not self._hand.table_offers:
            if not session.view.fight and any(not f.up for f in session.view.on_map):
                return _(
                    "To loot the fallen, open a character’s “Belongings”. For a rest, choose "
                    "“Let time pass” under “Run the game” and switch on “Everyone rests”."
                )
            return _("Under “Figures” you can add characters and creatures for a fight.")
        if session.view.fight or figure is None or self._mapless:
            return None
        if session.seat.is_game_master:
            return _("Tap a hex to put {name} there.", name=figure)
        return _("Tap a hex to go there.") if figure in session.view.on_map else None

    def _draw(self, buttons: Buttons) -> None:
        hand, say = self._hand, self._say
        with box("action-main"):
            if buttons.primary:
                offer_button(hand, buttons.primary, "primary")
            if buttons.brawl and (brawl := screens_of(hand.session).brawl):
                button(say(_("Brawl without a map")), partial(open_brawl, brawl, hand.session))
            if buttons.can_turn:
                icon_button("rotate_left", say(_("Turn left")), lambda: hand.turn(LEFT))
                icon_button("rotate_right", say(_("Turn right")), lambda: hand.turn(RIGHT))
            if buttons.can_suggest:
                suggest = partial(hand.session.attempt, hand.suggest)
                icon_button("lightbulb", say(_("Suggestion")), suggest)
            if buttons.aimed:
                icon_button("close", say(_("Back to the proposal")), hand.drop_aim)
        with box("action-others"):
            for index, bundle in enumerate(buttons.others[:ROOM_ON_DESKTOP]):
                self._draw_bundle(bundle, "desktop-only" if index >= ROOM_ON_PHONE else "")
            everywhere = buttons.has_minor or len(buttons.others) > ROOM_ON_DESKTOP
            if everywhere or len(buttons.others) > ROOM_ON_PHONE:
                more = partial(open_list, hand, say(_("More actions")), self._everything)
                label = say(_("More …")).replace(" …", "\u00a0…")
                button(label, more, classes="" if everywhere else "phone-only")
        with box("action-table"):
            for worded in buttons.for_table:
                offer_button(hand, worded)

    def _draw_bundle(self, bundle: tuple[Worded, ...], classes: str) -> None:
        if len(bundle) == 1:
            offer_button(self._hand, bundle[0], classes=classes)
            return
        group = bundle[0].group

        def members() -> list[Worded]:
            return [worded for worded in self._everything() if worded.group == group]

        button(f"{group}\u00a0…", partial(open_list, self._hand, group, members), classes=classes)

    def _everything(self) -> list[Worded]:
        offers = (*self._hand.offers, *self._hand.table_offers)
        return sorted(map(self._word, offers), key=lambda worded: bool(worded.reason))
