"""Buying, selling, carrying and the passing of time, for any rule set."""

from tischrunde.i18n import _
from tischrunde.web.shop.pass_time import open_waiting
from tischrunde.web.shop.trade_dialogs import open_grant
from tischrunde.web.tools import Tool

TOOLS = (
    Tool(_("Let time pass"), "hourglass_bottom", open_waiting),
    Tool(_("Grant things or money"), "redeem", open_grant),
)
