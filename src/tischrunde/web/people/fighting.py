"""The buttons that take a scene from talk to a fight and back."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tischrunde.engine import PARTY, FigureId, World
from tischrunde.i18n import Name, _, in_context
from tischrunde.tabletop.combat.battlefield import (
    ClearBattlefield,
    ComeToBlows,
    present,
    would_fight,
)
from tischrunde.web.form import Form
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def fight_tools(session: PageSession) -> Iterator[Tool]:
    """Where a map has enemies on it, the rule set's own button starts the fight."""
    view, command = session.view, screens_of(session).come_to_blows
    if view.scene and view.scene.battlefield:
        yield Tool.sending(_("Put the map away"), "landscape", ClearBattlefield())
    if command and (not view.has_map or (_possible_enemies(view) and not would_fight(view))):
        yield Tool(in_context("tool", "Fight"), "swords", partial(_come_to_blows, command))


def _possible_enemies(view: World) -> dict[FigureId, Name]:
    return {f.id: f.name for f in present(view) if f.up and f.side != PARTY}


def _come_to_blows(command: type[ComeToBlows[Any]], session: PageSession) -> None:
    view = session.view
    people = _possible_enemies(view)
    if not people or would_fight(view):
        session.send(command())
        return
    form = Form(session, _("It comes to blows"))
    proposed = people if len(people) == 1 else [session.selection.figure or ""]
    hostile = form.some_of(_("Who is against the party?"), people, proposed)
    form.note(_("Allies fight beside the party. Neutrals take no turn."))
    if not view.has_map:
        form.note(lambda: "" if hostile() else _("If you choose nobody, there is only the map."))
    form.submit(_("Start the fight"), lambda: command(hostile()))
