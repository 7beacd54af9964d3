"""Bots at the table: their timer, the game master's tools for them, and their suggestions."""

from tischrunde.i18n import _
from tischrunde.web.bots.bar import BotBar
from tischrunde.web.bots.dialog import open_bots, play_alone
from tischrunde.web.bots.pacing import register
from tischrunde.web.bots.suggesting import suggested_offer
from tischrunde.web.tools import Tool

TOOLS = (
    Tool(_("Bots"), "smart_toy", open_bots),
    Tool(_("Play alone against bots"), "sports_esports", play_alone),
)
