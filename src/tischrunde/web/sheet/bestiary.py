"""The dialog for adding creatures from the bestiary to the map."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui

from tischrunde.engine import FOES, SideId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulebook import Row
from tischrunde.tabletop.figures.bestiary import MAX_AT_ONCE, AddCreatures
from tischrunde.tabletop.mechanisms.traits import traits_listed_by
from tischrunde.web.kit import (
    Dialog,
    StaticHtml,
    Stepper,
    Switch,
    box,
    button,
    node,
    stylesheet,
    text,
    toast,
)
from tischrunde.web.marks import Reason, draw_mark
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import STYLE
from tischrunde.web.tools import Tool


@dataclass(frozen=True)
class Listing:
    creature: Row
    lines: tuple[Localizable, ...]
    reasons: tuple[Reason, ...]


class Bestiary:
    def __init__(
        self, session: PageSession, listings: Iterable[Listing], command: type[AddCreatures[Any]]
    ) -> None:
        self._session, self._command, say = session, command, session.say
        self._side = FOES
        stylesheet(STYLE)
        with box("spread"):
            text(say(_("How many?")))
            self._count = Stepper(
                say(_("How many?")), 1, self._set_count, least=1, most=MAX_AT_ONCE
            )
        with box("spread"):
            text(say(_("On which side?")))
            with box("cluster"):
                self._sides = {
                    side: button(say(name), partial(self._set_side, side), "chip")
                    for side, name in session.view.sides.items()
                }
        self._set_side(FOES)
        scenes = {key: say(scene.name) for key, scene in session.view.scenes.items()}
        self._scene = ui.select(scenes, label=say(_("In which scene?")), value=session.view.shown)
        self._scene.set_visibility(bool(scenes.keys() - {session.view.shown}))
        self._hidden = Switch(say(_("Hidden")), False, lambda _on: None)
        self._secret = Switch(say(_("Secret values")), False, lambda _on: None)
        self._unaware = Switch(say(_("Unaware")), False, lambda _on: None)
        for listing in listings:
            self._draw(listing)

    def _draw(self, listing: Listing) -> None:
        say, creature = self._session.say, listing.creature
        traits = Joined(traits_listed_by(self._session.view.tables, creature))
        lines = (node("muted", say(line)) for line in (*listing.lines, traits) if line)
        with box("card entry creature"):
            StaticHtml(node("entry-text", node("entry-name", say(creature)), *lines))
            draw_mark(listing.reasons, say)
            name = say(_("Add: {creature}", creature=creature))
            button(say(_("Add")), partial(self._add, creature), "primary", name=name)

    def _set_count(self, count: int) -> None:
        self._count.show(count, least=1, most=MAX_AT_ONCE)

    def _set_side(self, chosen: SideId) -> None:
        self._side = chosen
        for side, choice in self._sides.items():
            choice.set_pressed(side == chosen)

    def _add(self, creature: Row) -> None:
        session, count = self._session, self._count.value
        hidden, secret = self._hidden.value, self._secret.value
        scene, unaware = self._scene.value, self._unaware.value
        command = self._command(
            creature.key, count, self._side, hidden, secret, scene=scene, unaware=unaware
        )
        if session.send(command):
            toast(session.say(_("Added: {count} × {creature}", count=count, creature=creature)))


def _open(session: PageSession) -> None:
    if bestiary := screens_of(session).bestiary:
        with Dialog(session.say(_("Add creatures")), session.say):
            bestiary(session)


ADD_CREATURES = Tool(_("Add creatures"), "pets", _open)
