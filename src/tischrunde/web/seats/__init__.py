"""The game master's list of seats."""

from tischrunde.web.lobby.invitation import television_dialog
from tischrunde.web.seats.roster import Roster
from tischrunde.web.tools import Tool
from tischrunde.wording import _

TOOLS: tuple[Tool, ...] = (
    Tool(_("Who is here"), "groups", Roster),
    Tool(_("Television"), "tv", television_dialog),
)
