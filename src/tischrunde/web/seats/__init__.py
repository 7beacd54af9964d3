"""The game master's list of seats."""

from tischrunde.i18n import _, in_context
from tischrunde.web.lobby.invitation import television_dialog
from tischrunde.web.seats.roster import SeatsDialog
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = (
    Tool(in_context("seats", "Who is here"), "groups", SeatsDialog),
    Tool(_("Television"), "tv", television_dialog),
)
