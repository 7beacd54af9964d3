"""One figure's sheet, with the controls for its player or the game master."""

from functools import partial

from tischrunde.engine import FigureId, Order
from tischrunde.i18n import Joined, _, in_context
from tischrunde.printing.protocol import HasPaper
from tischrunde.tabletop.figures.roster import GiveOrder, RemoveFigure, SetHealth
from tischrunde.web.figures.approval import open_review
from tischrunde.web.figures.choice import open_builder
from tischrunde.web.figures.files import download
from tischrunde.web.form import Form
from tischrunde.web.improvising import SecrecySwitches, open_overrides
from tischrunde.web.kit import Button, Panel, Stepper, box, button, heading, text
from tischrunde.web.notes.box import note_box
from tischrunde.web.paper.download import pdf_button, sheets_of
from tischrunde.web.scenes.pictures import portrait_button
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.belongings import Belongings

ORDERS = {
    Order.ASK: in_context("standing order", "Ask"),
    Order.ALWAYS: in_context("standing order", "Always"),
    Order.NEVER: in_context("standing order", "Never"),
}


class FigureDetails:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._id = session, figure_id
        self._health: Stepper | None = None
        self._orders: dict[tuple[str, Order], Button] = {}
        with box("folder-head"):
            with box("folder-title"):
                self._name = heading("", 1)
                self._kind = text("", "muted")
                session.on_change(self._refresh)
            if session.seat.is_game_master:
                self._draw_health()
        if session.seat.is_game_master:
            with box("cluster folder-word"):
                SecrecySwitches(session, figure_id)
                more = partial(open_overrides, session, figure_id)
                button(session.say(_("Conditions and dice …")), more)
        note_box(session, figure_id)
        screens_of(session).sheet(session, figure_id)
        if screens_of(session).shop:
            Belongings(session, figure_id)
        self._draw_orders()
        self._actions = Panel(self._draw_actions, "cluster folder-actions")
        self._refresh()

    def _refresh(self) -> None:
        session, figure = self._session, self._session.view.figures.get(self._id)
        if figure is None:
            return
        card = session.ruleset.card(session.view, self._id)
        played = bool(session.campaign.seats.playing(self._id))
        holder = _("played by a player") if played and session.seat.is_game_master else None
        self._name.set_text(session.say(figure))
        fate = card.doing if card.state else None
        self._kind.set_text(session.say(Joined((card.kind, card.health, fate, holder), " · ")))
        if self._health:
            self._health.show(figure.health, least=-figure.max_health, most=figure.max_health)
        for (reaction, order), choice in self._orders.items():
            choice.set_pressed(order is figure.order(reaction))
        self._actions.show((played, figure.master is not None, figure.approved))

    def _draw_health(self) -> None:
        say = self._session.say
        with box("cluster"):
            text(say(_("Health")), "muted")
            self._health = Stepper(say(_("Health")), 0, self._set_health)
            button(say(_("Set …")), self._ask_health)

    def _set_health(self, health: int) -> bool:
        return self._session.send(SetHealth(self._id, health))

    def _ask_health(self) -> None:
        figure = self._session.view.figures[self._id]
        form = Form(self._session, figure)
        label = _("Health, at most {most}", most=figure.max_health)
        health = form.integer(label, figure.health, focus=True)
        form.submit(_("Set the value"), lambda: SetHealth(self._id, health()))

    def _draw_orders(self) -> None:
        session, say = self._session, self._session.say
        reactions = session.view.figures[self._id].reactions
        if reactions:
            text(say(_("Standing orders")), "eyebrow", "h2")
        for reaction, label in reactions.items():
            with box("card order", label=say(label)).props("role=group"):
                text(say(label))
                with box("cluster"):
                    for order, word in ORDERS.items():
                        give = partial(session.send, GiveOrder(self._id, reaction, order))
                        self._orders[reaction, order] = button(say(word), give, "chip")

    def _draw_actions(self, state: tuple[bool, bool, bool]) -> None:
        played, companion, approved = state
        session, say = self._session, self._session.say
        game_master = session.seat.is_game_master
        if not approved and not companion:
            label = _("Review") if game_master else _("Rework")
            open_dialog = open_review if game_master else open_builder
            button(say(label), partial(open_dialog, session, self._id))
        portrait_button(session, self._id)
        if not session.view.figures[self._id].creature:
            button(say(_("Download as a file")), partial(download, session, self._id))
        if isinstance(session.ruleset, HasPaper):
            pdf_button(session, _("Sheet as PDF"), partial(sheets_of, session, [self._id]))
        if played and not companion:
            release = partial(session.campaign.seating.release, session.seat.id, self._id)
            label = _("Take back from the player") if game_master else _("Hand back")
            button(say(label), partial(session.attempt, release))
        if game_master:
            remove = partial(session.send, RemoveFigure(self._id))
            button(say(_("Remove from the table")), remove, classes="tone-bad")
