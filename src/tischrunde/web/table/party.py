"""The party list: a card for each figure, grouped by side, and then those who are elsewhere."""

from functools import lru_cache, partial
from typing import NamedTuple

from nicegui.element import Element

from tischrunde.engine import PARTY, Attitude, Figure, FigureId, SideId, World
from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.tabletop.clock import DAY, Moment, Span
from tischrunde.tabletop.inventory.light import light_text
from tischrunde.tabletop.passing_time import food_of
from tischrunde.web.kit import Button, Keyed, Node, StaticHtml, button, node, text
from tischrunde.web.outlook import Outlook
from tischrunde.web.table.figure_status import share_of_health, statuses
from tischrunde.web.table.map_selection import MapSelection

HURT, GRAVE = 0.5, 0.3
BOT = _("Bot")


def health_meter(share: float) -> Node:
    wounds = "grave" if share <= GRAVE else "hurt" if share < HURT else ""
    return node(f"meter {wounds}", node("", style=f"width: {share:.0%}"))


def supplies_of(view: World, figure: Figure) -> Localizable:
    """A character's money and days of food in a scene without a map, and otherwise nothing."""
    if view.scene is None or view.scene.board or figure.creature or figure.veiled:
        return ""
    days = sum(food_of(view.tables, figure).values())
    food = _("Food for {span}", span=Span(days * DAY)) if days else None
    return Joined((Money(figure.money), food), " · ")


class Face(NamedTuple):
    """What a figure's card shows on all screens with one outlook."""

    name: str
    state: str
    health: str
    share: float
    energy: int
    note: str


def faces(outlook: Outlook) -> dict[FigureId, Face]:
    view, say, found = outlook.view, outlook.say, {}
    dungeon = is_for_exploring(view.scene)
    for key, status in outlook.once(statuses).items():
        figure, card = view.figures[key], status.card
        supplies, light = say(supplies_of(view, figure)), say(light_text(view.tables, figure) or "")
        # Where nobody fights, supplies and light matter more than the weapon's numbers.
        exploring = view.fight is None and (light or dungeon)
        summary = "" if supplies or exploring or status.doing else say(card.summary)
        note = " · ".join(filter(None, (supplies, status.doing or summary, light)))
        share = share_of_health(figure)
        found[key] = Face(say(figure.name), card.state, status.health, share, card.energy, note)
    return found


@lru_cache(maxsize=1024)
def _card_content(face: Face, awaited: bool, player_mark: str) -> Node:
    note = " · ".join(filter(None, (player_mark, face.note)))
    return node(
        f"party-face {'awaited-figure' if awaited else ''} {face.state}",
        node("party-name", face.name),
        node("party-health", face.health),
        health_meter(face.share),
        node("party-note", node("energy", "●" * face.energy), note),
    )


class PartyList:
    """A card is changed in place, so that it keeps the focus and its bar is animated."""

    def __init__(self, selection: MapSelection) -> None:
        self._selection = selection
        self._cards: dict[str, tuple[Button, StaticHtml]] = {}
        self._sleepers_unfolded = False
        """Whether each unaware creature has a card of its own, below the one for them all."""
        self._list = Keyed(self._draw, "party", "aside")
        self._list.props["aria-label"] = selection.session.say(_("Figures"))
        selection.watch_on_table(self._show)

    def _show(self) -> None:
        selection, view = self._selection, self._selection.session.view
        if selection.on_phone:  # It has no room for the list.
            return
        shown = selection.session.outlook.once(faces)
        here = [view.figures[key] for key in shown]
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
        for figure in here:
            card, content = self._cards[figure.id]
            card.set_pressed(figure.id == selection.selected)
            mark = self._player_mark(figure)
            said = selection.session.say(mark) if mark else ""
            content.show(_card_content(shown[figure.id], figure.id in selection.waiting_for, said))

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
