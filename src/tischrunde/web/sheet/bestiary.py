"""Bringing creatures from the tables to the map."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tischrunde.engine import FOES, SideId
from tischrunde.rulebook import Row
from tischrunde.tabletop.bestiary import MOST_AT_ONCE, AddCreatures
from tischrunde.web.kit import (
    Dialog,
    Stepper,
    Still,
    Switch,
    box,
    button,
    node,
    stylesheet,
    text,
    toast,
)
from tischrunde.web.marks import Reason, mark
from tischrunde.web.screens import screens_for
from tischrunde.web.sheet import STYLE
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool
from tischrunde.wording import Wordable, _


@dataclass(frozen=True)
class Listing:
    creature: Row
    lines: tuple[Wordable, ...]
    reasons: tuple[Reason, ...]


class Bestiary:
    def __init__(
        self, sitting: Sitting, listings: Iterable[Listing], command: type[AddCreatures[Any]]
    ) -> None:
        self._sitting, self._command, say = sitting, command, sitting.say
        self._side = FOES
        stylesheet(STYLE)
        with box("spread"):
            text(say(_("How many?")))
            self._count = Stepper(
                say(_("How many?")), 1, self._set_count, least=1, most=MOST_AT_ONCE
            )
        with box("spread"):
            text(say(_("On which side?")))
            with box("cluster"):
                self._sides = {
                    side: button(say(name), partial(self._set_side, side), "chip")
                    for side, name in sitting.view.sides.items()
                }
        self._set_side(FOES)
        self._hidden = Switch(say(_("Hidden")), False, lambda _on: None)
        self._secret = Switch(say(_("Secret values")), False, lambda _on: None)
        for listing in listings:
            self._draw(listing)

    def _draw(self, listing: Listing) -> None:
        say, creature = self._sitting.say, listing.creature
        lines = (node("muted", say(line)) for line in listing.lines)
        with box("card entry creature"):
            Still(node("entry-text", node("entry-name", say(creature)), *lines))
            mark(listing.reasons, say)
            name = say(_("Add: {creature}", creature=creature))
            button(say(_("Add")), partial(self._add, creature), "primary", name=name)

    def _set_count(self, count: int) -> None:
        self._count.show(count, least=1, most=MOST_AT_ONCE)

    def _set_side(self, chosen: SideId) -> None:
        self._side = chosen
        for side, choice in self._sides.items():
            choice.press(side == chosen)

    def _add(self, creature: Row) -> None:
        sitting, count = self._sitting, self._count.value
        hidden, secret = self._hidden.value, self._secret.value
        if sitting.send(self._command(creature.key, count, self._side, hidden, secret)):
            toast(sitting.say(_("Added: {count} × {creature}", count=count, creature=creature)))


def _open(sitting: Sitting) -> None:
    with Dialog(sitting.say(_("Add creatures")), sitting.say):
        screens_for(sitting.ruleset.id).add_creatures(sitting)


ADD_CREATURES = Tool(_("Add creatures"), "pets", _open)
