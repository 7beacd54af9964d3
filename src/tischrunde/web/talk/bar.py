"""The game master's buttons between fights."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.clock import Span
from tischrunde.web.checks import ASK_FOR_A_CHECK
from tischrunde.web.improvising.brawl import has_brawlers, open_brawl
from tischrunde.web.people.adding import add_people
from tischrunde.web.people.fighting import fight_tools
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.granting import open_grant
from tischrunde.web.shop.journey import open_journey
from tischrunde.web.split.pursuit import Pursuit
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool

EXPLORING_MINUTES = 10


def bar_tools(session: PageSession) -> Iterator[Tool]:
    """The bar's buttons. The first is drawn as the primary one, unless the map has its own."""
    screens, view = screens_of(session), session.view
    if screens.checks:
        yield ASK_FOR_A_CHECK
    if screens.shop and is_for_exploring(view.scene):
        label = Joined(("+", Span(EXPLORING_MINUTES)), "")
        yield Tool.sending(label, "schedule", screens.shop.pass_time(EXPLORING_MINUTES))
    if screens.shop:
        yield Tool(_("Give something"), "redeem", open_grant)
        yield Tool(_("Travel"), "signpost", open_journey)
    yield Tool(_("Person"), "person_add", add_people)
    yield from fight_tools(session)
    if screens.brawl and not view.has_map and has_brawlers(view):
        yield Tool(_("Brawl without a map"), "sports_mma", partial(open_brawl, screens.brawl))


def talk_bar(selection: MapSelection) -> None:
    """Draw the bar. It gives way to a request, and in a fight only offers to follow who flees."""
    session, pursuit = selection.session, Pursuit(selection)
    buttons = ToolButtons(session, "talk-bar")

    def tools() -> Iterator[Tool]:
        yield from pursuit.tools()
        if not session.view.fight:
            yield from bar_tools(session)

    selection.watch(lambda: buttons.show(() if selection.request else tools()))
