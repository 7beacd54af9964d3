"""What one can do with a person: on their card, and in the game master's side panel."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Figure
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.map.riding import riding_text
from tischrunde.web.checks import check_tools
from tischrunde.web.chronicle.chat import speak_as
from tischrunde.web.people.figure_tools import people_tools
from tischrunde.web.session import PageSession
from tischrunde.web.shop.stocking import stall_caption, stall_card_tools, stall_panel_tools
from tischrunde.web.split.pursuit import return_tools
from tischrunde.web.split.sending import sending_tools
from tischrunde.web.talk.riding import riding_tools, saddle_tools
from tischrunde.web.tools import Tool


def caption(session: PageSession, figure: Figure) -> Localizable:
    """The few words under a person's name."""
    card = session.ruleset.card(session.view, figure.id)
    hidden = _("still hidden") if figure.hidden else None
    stall = stall_caption(session.view, figure)
    doing = card.doing if card.state else riding_text(session.view, figure)
    return Joined((figure.role, stall, doing, hidden), " · ")


def card_tools(session: PageSession, figure: Figure) -> Iterator[Tool]:
    """The button on a person's card, for any seat. The side panel has the rest."""
    stall = list(stall_card_tools(session, figure))
    if session.seat.is_game_master and (figure.hidden or not stall):
        yield _enter(figure) if figure.hidden else _speak(figure)
    else:
        yield from stall
    yield from saddle_tools(session, figure)


def panel_tools(session: PageSession, figure: Figure) -> Iterator[Tool]:
    """The game master's buttons for the selected figure, which may be a character, or fighting."""
    yield from check_tools(session, figure)
    if figure.creature:
        yield _speak(figure)
    if figure.hidden:
        yield _enter(figure)
    yield from return_tools(session.view, figure)
    yield from sending_tools(figure)
    yield from riding_tools(session.view, figure)
    yield from people_tools(figure)
    yield from stall_panel_tools(session, figure)


def _speak(figure: Figure) -> Tool:
    label = _("Speak as {name}", name=figure)
    return Tool(label, "record_voice_over", partial(speak_as, figure=figure.id))


def _enter(figure: Figure) -> Tool:
    reveal = SetHidden(figure.id, hidden=False)
    return Tool.sending(_("Let them appear"), "visibility", reveal)
