"""The figures at a glance, side by side."""

from functools import partial
from typing import NamedTuple

from nicegui.element import Element

from tischrunde.engine import Figure, SideId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.clock import Moment
from tischrunde.web.kit import Button, Keyed, Memo, Node, StaticHtml, button, node, text
from tischrunde.web.table.figure_status import Glance, Glances
from tischrunde.web.table.map_selection import MapSelection

HURT, GRAVE = 0.5, 0.3
BOT = _("Bot")


def share_of_health(figure: Figure) -> float:
    return min(1.0, max(0.0, figure.health / figure.max_health))


def health_meter(figure: Figure) -> Node:
    share = share_of_health(figure)
    wounds = "grave" if share <= GRAVE else "hurt" if share < HURT else ""
    return node(f"meter {wounds}", node("", style=f"width: {share:.0%}"))


class Standing(NamedTuple):
    """All that a figure's card depends on."""

    figure: Figure
    glance: Glance
    awaited: bool
    player_mark: Localizable | None


class Party:
    """A card is changed in place, so that it keeps the focus and its bar can glide."""

    def __init__(self, hand: MapSelection, glances: Glances) -> None:
        self._hand, self._glances = hand, glances
        self._faces = Memo(self._face)
        self._cards: dict[str, tuple[Button, StaticHtml]] = {}
        self._list = Keyed(self._draw, "party", "aside")
        self._list.props["aria-label"] = hand.session.say(_("Figures"))
        hand.watch(self._show)

    def _show(self) -> None:
        hand, view = self._hand, self._hand.session.view
        here = [view.figures[key] for key in self._glances.by_figure]
        rows: dict[tuple[str, str], tuple[str, str]] = {
            ("clock", ""): ("clock", hand.session.say(Moment(view.clock)))
        }
        for side in view.sides:
            if members := sorted((f for f in here if f.side == side), key=lambda f: not f.up):
                rows["side", side] = "side", self._side_title(side)
                rows.update({("figure", f.id): ("figure", f.id) for f in members})
        self._list.show(rows)
        self._cards = {figure.id: self._cards[figure.id] for figure in here}
        faces = self._faces({figure.id: self._standing(figure) for figure in here})
        for figure in here:
            card, face = self._cards[figure.id]
            card.press(figure.id == hand.selected)
            face.show(faces[figure.id])

    def _side_title(self, side: SideId) -> str:
        session = self._hand.session
        status = session.ruleset.status(session.view)
        moving = _("to move") if status and status.side == side else None
        bot = BOT if side in session.campaign.bots.assignments.sides else None
        return session.say(Joined((session.view.sides[side], bot, moving), " · "))

    def _player_mark(self, figure: Figure) -> Localizable | None:
        """Only for a figure that differs from what its side's title says."""
        campaign = self._hand.session.campaign
        by_bot = campaign.bots.temper_of(figure.id) is not None
        if by_bot == (figure.side in campaign.bots.assignments.sides):
            return None
        return BOT if by_bot else _("no bot")

    def _draw(self, row: tuple[str, str]) -> Element:
        kind, content = row
        if kind == "clock":
            return text(content, "muted party-clock")
        if kind == "side":
            return text(content, "eyebrow", "h2")
        with button("", partial(self._hand.select, content), "bare", classes="party-card") as card:
            self._cards[content] = card, StaticHtml(node(""))
        return card

    def _standing(self, figure: Figure) -> Standing:
        glance, awaited = self._glances.by_figure[figure.id], figure.id in self._hand.waiting_for
        return Standing(figure, glance, awaited, self._player_mark(figure))

    def _face(self, standing: Standing) -> Node:
        figure, glance, awaited, mark = standing
        say = self._hand.session.say
        light = _("carries a light") if figure.lit else None
        note = say(Joined((mark, glance.doing or glance.summary, light), " · "))
        return node(
            f"party-face {'awaited-figure' if awaited else ''} {glance.card.state}",
            node("party-name", say(figure.name)),
            node("party-health", glance.health),
            health_meter(figure),
            node("party-note", node("energy", "●" * glance.card.energy), note),
        )
