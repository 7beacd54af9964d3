"""A scene's treasure: on the Table tab, and in the game master's dialog for any scene."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui.element import Element

from tischrunde.engine import Command, Figure, FigureId, Pile, Reader, Scene, SceneId
from tischrunde.i18n import Joined, Localizable, Money, _, in_context
from tischrunde.tabletop.inventory.piles import entries, naming, pieces, pile_text
from tischrunde.tabletop.inventory.taking import ShareMoney, TakeTreasure, even_share, sharers
from tischrunde.tabletop.inventory.trade import bundle_of
from tischrunde.tabletop.inventory.treasure import (
    HideTreasure,
    LayOutSpoils,
    LayOutTreasure,
    RemoveTreasure,
    spoils,
)
from tischrunde.web.form import Form
from tischrunde.web.kit import Dialog, Node, StaticHtml, box, button, stylesheet, text
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.granting import open_new_treasure
from tischrunde.web.shop.rows import STYLE, StableRow, StableRows, row_body, ware_content
from tischrunde.web.shop.things import command_button, describe, edit_thing, thing_content
from tischrunde.web.shop.trade_dialogs import count_field
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool


def _text(session: PageSession, pile: Pile) -> Localizable:
    return pile_text(Reader(session.view, session.seat.viewer), pile)


def entry_content(session: PageSession, entry: Pile, badge: Localizable | None = None) -> Node:
    if entry.things:
        return thing_content(session.say, entry.things[0], badge)
    return row_body(session.say, _text(session, entry), badge=badge)


def _takers(session: PageSession, scene: SceneId) -> list[Figure]:
    """For whom the seat can take something: the selected figure first, and companions last."""
    view, seat = session.view, session.seat
    there = [f for f in view.figures.values() if f.scene == scene]
    own = (
        sharers(view, scene) if seat.is_game_master else [f for f in there if f.id in seat.figures]
    )
    return sorted(own, key=lambda f: (f.creature, f.id != session.selection.figure, not f.up))


@dataclass(frozen=True)
class Find(StableRow):
    content: Node
    entry: Pile
    lots: tuple[int, ...]
    """How many pieces each of its buttons takes: one or a bundle, and all."""
    shared: bool
    """Whether it is money that can be shared."""


class Finds:
    """One of a scene's two piles as rows. What is taken stays struck out, so that none moves."""

    def __init__(self, session: PageSession, *, laid_out: bool) -> None:
        self._session, self._laid_out = session, laid_out
        self._scene: SceneId = ""
        stylesheet(STYLE)
        self._rows: StableRows[Find] = StableRows(self._draw, "finds")

    def show(self, scene: Scene | None) -> None:
        pile = Pile() if scene is None else scene.laid_out if self._laid_out else scene.treasure
        if not pile or not self._laid_out or (scene and scene.id != self._scene):
            self._rows.rows.clear()
        self._scene = scene.id if scene else ""
        self._rows.follow({key: self._row(entry) for key, entry in entries(pile)})

    def _row(self, entry: Pile) -> Find:
        session, view = self._session, self._session.view
        may_take = self._laid_out and bool(_takers(session, self._scene))
        share = even_share(entry.money, heads := len(sharers(view, self._scene)))
        shared = may_take and share > 0 and heads > 1
        lots = []
        if may_take and not session.seat.is_game_master:
            bundles = (bundle_of(view.tables.wares[key]) for key in entry.items)
            lots = sorted({min(next(bundles, 1), pieces(entry)), pieces(entry)})
        badge = _("{money} each", money=Money(share)) if shared else None
        return Find(entry_content(session, entry, badge), entry, tuple(lots), shared)

    def _draw(self, row: Find) -> Element:
        say, tap = self._session.say, partial(button, enabled=not row.gone)
        with box("ware ware-gone" if row.gone else "ware") as made:
            tap(row.content, partial(self._open, row.entry), "bare", classes="ware-open")
            if row.shared:
                tap(say(in_context("money", "Share")), partial(self._send, ShareMoney))
            for count in reversed(row.lots):
                take = partial(TakeTreasure, **naming(row.entry, count))
                label = _("Take all") if row.entry.money or count != row.lots[0] else _("Take")
                tap(say(label), partial(self._send, take))
        return made

    def _send(self, command: Callable[[FigureId], Command[Any]]) -> None:
        if takers := _takers(self._session, self._scene):
            self._session.send(command(takers[0].id))

    def _open(self, entry: Pile) -> None:
        """Show an entry, to read about it and to take or remove a part."""
        session, say, scene = self._session, self._session.say, self._scene
        form = Form(session, _text(session, entry))
        takers = _takers(session, scene) if self._laid_out else []
        with form.dialog:
            for thing in entry.things:
                describe(session, thing)
            for key in entry.items if takers and screens_of(session).shop else ():
                ware = session.view.tables.wares[key]
                StaticHtml(ware_content(session, takers[0].id, ware, ware))
        if not takers and not session.seat.is_game_master:
            return
        count = count_field(form, pieces(entry))
        money = form.amount(_("Amount"), entry.money) if entry.money else lambda: entry.money

        def take(figure: FigureId) -> TakeTreasure:
            return TakeTreasure(figure, **naming(entry, count(), money()))

        def remove() -> RemoveTreasure:
            part = naming(entry, count(), money())
            return RemoveTreasure(scene, **part, laid_out=self._laid_out)

        with form.dialog, box("cluster"):
            for taker in takers:
                label = _("{name} takes it", name=taker)
                command_button(session, form, label, partial(take, taker.id))
        if session.seat.is_game_master:
            with form.dialog, box("cluster thing-tools"):
                command_button(session, form, _("Remove"), remove)
                for thing in entry.things:
                    button(
                        say(_("Edit")), partial(form.dialog.close_and, edit_thing, session, thing)
                    )


def _laying_out(session: PageSession, scene: Scene) -> Iterator[Tool]:
    if scene.treasure:
        yield Tool.sending(_("Lay out the treasure"), "diamond", LayOutTreasure(scene.id))
    if spoils(session.view, scene.id):
        yield Tool.sending(_("Lay out what the fallen carry"), "diamond", LayOutSpoils(scene.id))


def treasure_tool(scene: Scene) -> Tool:
    count = len([*entries(scene.treasure + scene.laid_out)])
    label = Joined((_("Treasure"), count or None), " · ")
    return Tool(label, "diamond", partial(open_treasure, scene=scene.id))


def open_treasure(session: PageSession, scene: SceneId) -> None:
    """The game master's dialog, which follows the game while it is open."""

    def show() -> None:
        now = session.view.scenes.get(scene)
        if now is None:
            dialog.close()
            return
        unseen.show(now)
        laid_out.show(now)
        hint.set_visibility(not now.treasure)
        second_title.set_visibility(bool(now.laid_out))
        add = Tool(_("Add to the treasure"), "add", partial(open_new_treasure, scene=scene))
        tools.show((add, *_laying_out(session, now)))
        hide = Tool.sending(_("Hide it again"), "diamond", HideTreasure(scene))
        hiding.show([hide] if now.laid_out else [])

    if scene not in session.view.scenes:
        return
    say = session.say
    with Dialog(say(Joined((_("Treasure"), session.view.scenes[scene].name), ": ")), say) as dialog:
        text(say(_("Treasure, unseen")), "eyebrow")
        unseen = Finds(session, laid_out=False)
        hint = text(
            say(_("Add things, wares or money, and lay them out when they are found.")), "muted"
        )
        tools = ToolButtons(session, "cluster")
        second_title = text(say(_("There for the taking")), "eyebrow")
        laid_out = Finds(session, laid_out=True)
        hiding = ToolButtons(session, "cluster")
        session.watch(show)


def treasure_chip(session: PageSession) -> None:
    """Draw the button over a phone's map that leads to what lies open, or could be laid out."""

    def show() -> None:
        scene = None if session.view.fight else session.view.scene
        if scene and session.seat.is_game_master:
            wanted = scene.laid_out or spoils(session.view, scene.id)
            chip.show([treasure_tool(scene)] if wanted else [])
        elif scene and scene.laid_out:
            label = Joined((_("There for the taking"), len([*entries(scene.laid_out)])), " · ")
            chip.show([Tool(label, "diamond", _open_laid_out)])
        else:
            chip.show([])

    chip = ToolButtons(session, "treasure-chip")
    session.watch(show)


def _open_laid_out(session: PageSession) -> None:
    def show() -> None:
        scene = session.view.scene
        if scene and scene.laid_out and not session.view.fight:
            finds.show(scene)
        else:
            dialog.close()

    with Dialog(session.say(_("There for the taking")), session.say) as dialog:
        finds = Finds(session, laid_out=True)
        session.watch(show)


class TreasureSection:
    """What lies open in the scene. The game master also sees what could be laid out."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._is_empty = False
        with box("treasure", "section"):
            self._title = text("", "eyebrow", "h2")
            self._unseen = text("", "treasure-unseen")
            self._tools = ToolButtons(session, "panel-tools")
            self._finds = Finds(session, laid_out=True)
        session.watch(self._show)

    def _show(self) -> None:
        session, say = self._session, self._session.say
        scene = None if session.view.fight else session.view.scene
        if scene is None and self._is_empty:
            return
        self._is_empty = scene is None
        tools = list(_laying_out(session, scene)) if scene and session.seat.is_game_master else []
        title = (
            _("There for the taking") if scene and scene.laid_out and not tools else _("Treasure")
        )
        self._title.set_text(say(title) if scene and (scene.laid_out or tools) else "")
        self._finds.show(scene)
        unseen = _text(session, scene.treasure) if scene and scene.treasure else None
        self._unseen.set_text(say(_("Not found yet: {what}", what=unseen)) if unseen else "")
        self._tools.show(tools)
