"""One figure's sheet, with what its player or the game master can do about it."""

from functools import partial

from tischrunde.engine import FigureId, Order
from tischrunde.tabletop.figures import GiveOrder, RemoveFigure, SetHealth
from tischrunde.web.figures.approval import review
from tischrunde.web.figures.choice import open_builder
from tischrunde.web.figures.files import download
from tischrunde.web.form import Form
from tischrunde.web.improvising import Secrecy, open_overruling
from tischrunde.web.kit import Button, Panel, Stepper, box, button, heading, text
from tischrunde.web.paper.sending import pdf_button, sheets_of
from tischrunde.web.scenes import portrait_button
from tischrunde.web.screens import screens_for
from tischrunde.web.shop import belongings
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, _, in_context

ORDERS = {
    Order.ASK: in_context("standing order", "Ask"),
    Order.ALWAYS: in_context("standing order", "Always"),
    Order.NEVER: in_context("standing order", "Never"),
}


class Folder:
    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._id = sitting, figure_id
        self._health: Stepper | None = None
        self._orders: dict[tuple[str, Order], Button] = {}
        with box("folder-head"):
            with box("folder-title"):
                self._name = heading("", 1)
                self._kind = text("", "muted")
                sitting.on_change(self._refresh)
            if sitting.seat.is_game_master:
                self._draw_health()
        if sitting.seat.is_game_master:
            with box("cluster folder-word"):
                Secrecy(sitting, figure_id)
                more = partial(open_overruling, sitting, figure_id)
                button(sitting.say(_("Conditions and dice …")), more)
        screens_for(sitting.ruleset.id).sheet(sitting, figure_id)
        belongings(sitting, figure_id)
        self._draw_orders()
        self._actions: Panel[tuple[bool, bool, bool]] = Panel(
            lambda state: self._draw_actions(*state), "cluster folder-actions"
        )
        self._refresh()

    def _refresh(self) -> None:
        sitting, figure = self._sitting, self._sitting.view.figures.get(self._id)
        if figure is None:
            return
        card = sitting.ruleset.card(sitting.view, self._id)
        played = bool(sitting.campaign.seats.playing(self._id))
        holder = _("played by a player") if played and sitting.seat.is_game_master else None
        self._name.set_text(sitting.say(figure))
        fate = card.doing if card.state else None
        self._kind.set_text(sitting.say(Joined((card.kind, card.health, fate, holder), " · ")))
        if self._health:
            self._health.show(figure.health, least=-figure.max_health, most=figure.max_health)
        for (reaction, order), choice in self._orders.items():
            choice.press(order is figure.order(reaction))
        self._actions.show((played, figure.master is not None, figure.approved))

    def _draw_health(self) -> None:
        say = self._sitting.say
        with box("cluster"):
            text(say(_("Health")), "muted")
            self._health = Stepper(say(_("Health")), 0, self._set_health)
            button(say(_("Set …")), self._ask_health)

    def _set_health(self, health: int) -> bool:
        return self._sitting.send(SetHealth(self._id, health))

    def _ask_health(self) -> None:
        figure = self._sitting.view.figures[self._id]
        form = Form(self._sitting, figure)
        label = _("Health, at most {most}", most=figure.max_health)
        health = form.typed_whole(label, figure.health, focus=True)
        form.submit(_("Set the value"), lambda: SetHealth(self._id, health()))

    def _draw_orders(self) -> None:
        sitting, say = self._sitting, self._sitting.say
        reactions = sitting.view.figures[self._id].reactions
        if reactions:
            text(say(_("Standing orders")), "eyebrow", "h2")
        for reaction, label in reactions.items():
            with box("card order", label=say(label)).props("role=group"):
                text(say(label))
                with box("cluster"):
                    for order, word in ORDERS.items():
                        give = partial(sitting.send, GiveOrder(self._id, reaction, order))
                        self._orders[reaction, order] = button(say(word), give, "chip")

    def _draw_actions(self, played: bool, companion: bool, approved: bool) -> None:
        sitting, say = self._sitting, self._sitting.say
        game_master = sitting.seat.is_game_master
        if not approved and not companion:
            label, opening = (_("Review"), review) if game_master else (_("Rework"), open_builder)
            button(say(label), partial(opening, sitting, self._id))
        portrait_button(sitting, self._id)
        if not sitting.view.figures[self._id].creature:
            button(say(_("Download as a file")), partial(download, sitting, self._id))
        pdf_button(sitting, _("Sheet as PDF"), partial(sheets_of, sitting, [self._id]))
        if played and not companion:
            release = partial(sitting.campaign.release, sitting.seat.id, self._id)
            label = _("Take back from the player") if game_master else _("Hand back")
            button(say(label), partial(sitting.attempt, release))
        if game_master:
            remove = partial(sitting.send, RemoveFigure(self._id))
            button(say(_("Remove from the table")), remove, classes="tone-bad")
