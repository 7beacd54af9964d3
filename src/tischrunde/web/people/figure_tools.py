"""The game master's buttons for a figure's side, awareness and name."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Figure
from tischrunde.i18n import _, in_context
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.web.people.adding import rename
from tischrunde.web.people.changing_sides import change_sides
from tischrunde.web.tools import Tool


def people_tools(figure: Figure) -> Iterator[Tool]:
    if figure.unaware:
        alert = SetUnaware(figure.id, unaware=False)
        yield Tool.sending(in_context("tool", "Alert"), "campaign", alert)
    yield Tool(_("Change sides"), "flag", partial(change_sides, figure_id=figure.id))
    if figure.creature:
        yield Tool(_("Name and role"), "badge", partial(rename, figure_id=figure.id))
