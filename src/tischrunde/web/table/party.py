"""The party list: a card for each figure, grouped by side, and then those who are elsewhere."""

from functools import partial
from typing import NamedTuple

from nicegui.element import Element

from tischrunde.engine import PARTY, Attitude, Figure, SideId, World
from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.tabletop.clock import DAY, Moment, Span
from tischrunde.tabletop.inventory.light import light_text
from tischrunde.tabletop.passing_time import food_of
from tischrunde.web.kit import Button, Keyed, Memo, Node, StaticHtml, button, node, text
from tischrunde.web.table.figure_status import FigureStatus, FigureStatuses
from tischrunde.web.table.map_selection import MapSelection

HURT, GRAVE = 0.5, 0.3
BOT = _("Bot")


def share_of_health(figure: Figure) -> float:
    return min(1.0, max(0.0, figure.health / figure.max_health))


def health_meter(figure: Figure) -> Node:
    share = share_of_health(figure)
    wounds = "grave" if share <= GRAVE else "hurt" if share < HURT else ""
    return node(f"meter {wounds}", node("", style=f"width: {share:.0%}"))


def supplies_of(view: World, figure: Figure) -> Localizable:
    """A character's money and days of food in a scene without a map, and otherwise nothing."""
    if view.scene is None or view.scene.board or figure.creature or figure.veiled:
        return ""
    days = sum(food_of(view.tables, figure).values())
    food = _("Food for {span}", span=Span(days * DAY)) if days else None
    return Joined((Money(figure.money), food), " · ")


class CardState(NamedTuple):
    """All that a figure's card depends on."""

    figure: Figure
    status: FigureStatus
    awaited: bool
    player_mark: Localizable | None
    supplies: str
    light: str
    summarised: bool
    """Whether it has the weapon's numbers. Where nobody fights, supplies and light matter more."""


class PartyList:
    """A card is changed in place, so that it keeps the focus and its bar is animated."""

    def __init__(self, selection: MapSelection, statuses: FigureStatuses) -> None:
        self._selection, self._statuses = selection, statuses
        self._contents = Memo(self._card_content)
        self._cards: dict[str, tuple[Button, StaticHtml]] = {}
        self._sleepers_unfolded = False
        """Whether each unaware creature has a card of its own, below the one for them all."""
        self._list = Keyed(self._draw, "party", "aside")
        self._list.props["aria-label"] = selection.session.say(_("Figures"))
        selection.watch(self._show)

    def _show(self) -> None:
        selection, view = self._selection, self._selection.session.view
        here = [view.figures[key] for key in self._statuses.by_figure]
        if view.scene and not view.scene.board:  # The others have cards in the scene.
            here = [figure for figure in here if figure.side == PARTY]
        unaware = (f for f in here if f.unaware and f.up and not view.is_elsewhere(f))
        sleepers = list(unaware) if is_for_exploring(view.scene) else []
        if sleepers and not self._sleepers_unfolded:
            here = [f for f in here if f not in sleepers or f.id == selection.selected]
        rows: dict[tuple[str, str], tuple[str, str]] = {
            ("clock", ""): ("clock", selection.session.say(Moment(view.clock)))
        }
        awake = {PARTY, *(f.side for f in here if f.up and f not in sleepers)}
        neutral = {side for side in view.sides if view.attitude(side) is Attitude.NEUTRAL}
        for side in sorted(view.sides, key=lambda side: (side not in awake, side in neutral)):
            near = (f for f in here if f.side == side and not view.is_elsewhere(f))
            if members := sorted((f for f in near if f not in sleepers), key=lambda f: not f.up):
                rows["side", side] = "side", self._side_title(side)
                rows.update({("figure", f.id): ("figure", f.id) for f in members})
        if sleepers:
            rows["sleeping", ""] = "side", selection.session.say(_("Still asleep"))
            rows["sleepers", ""] = "sleepers", selection.session.say(Joined(sleepers))
            rows.update({("figure", f.id): ("figure", f.id) for f in sleepers if f in here})
        for scene in view.apart:
            title = selection.session.say(_("Elsewhere: {scene}", scene=view.scenes[scene].name))
            rows["scene", scene] = "side", title
            rows.update({("figure", f.id): ("figure", f.id) for f in here if f.scene == scene})
        self._list.show(rows)
        self._cards = {figure.id: self._cards[figure.id] for figure in here}
        contents = self._contents({figure.id: self._card_state(figure) for figure in here})
        for figure in here:
            card, content = self._cards[figure.id]
            card.set_pressed(figure.id == selection.selected)
            content.show(contents[figure.id])

    def _side_title(self, side: SideId) -> str:
        session = self._selection.session
        status = session.ruleset.status(session.view)
        moving = _("to move") if status and status.side == side else None
        bot = BOT if side in session.campaign.bots.assignments.sides else None
        return session.say(Joined((session.view.sides[side], bot, moving), " · "))

    def _player_mark(self, figure: Figure) -> Localizable | None:
        """Whether a bot plays the figure, where that differs from its side's title, or nobody."""
        if figure.id in self._selection.unattended:
            return _("not connected")
        campaign = self._selection.session.campaign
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
        if kind == "sleepers":
            hint = self._selection.session.say(_("wake when they see someone"))
            face = node("sleepers", node("party-name", content), node("party-note", hint))
            return button(face, self._fold_sleepers, "bare", classes="party-card")
        select = partial(self._selection.select, content)
        with button("", select, "bare", classes="party-card") as card:
            self._cards[content] = card, StaticHtml(node(""))
        return card

    def _fold_sleepers(self) -> None:
        self._sleepers_unfolded = not self._sleepers_unfolded
        self._show()

    def _card_state(self, figure: Figure) -> CardState:
        awaited = figure.id in self._selection.waiting_for
        status = self._statuses.by_figure[figure.id]
        say, view = self._selection.session.say, self._selection.session.view
        supplies, light = say(supplies_of(view, figure)), say(light_text(view.tables, figure) or "")
        exploring = view.fight is None and (light or is_for_exploring(view.scene))
        summarised = not supplies and not exploring
        mark = self._player_mark(figure)
        return CardState(figure, status, awaited, mark, supplies, light, summarised)

    def _card_content(self, state: CardState) -> Node:
        figure, status, awaited, mark, supplies, light, summarised = state
        say = self._selection.session.say
        summary = status.summary if summarised else None
        note = say(Joined((mark, supplies, status.doing or summary, light), " · "))
        return node(
            f"party-face {'awaited-figure' if awaited else ''} {status.card.state}",
            node("party-name", say(figure.name)),
            node("party-health", status.health),
            health_meter(figure),
            node("party-note", node("energy", "●" * status.card.energy), note),
        )
