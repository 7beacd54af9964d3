"""Buying, selling, carrying and the passing of time, for any rule set."""

from tischrunde.i18n import _
from tischrunde.web.shop.granting import open_grant
from tischrunde.web.shop.pass_time import open_pass_time
from tischrunde.web.tools import Tool

TOOLS = (
    Tool(_("Let time pass"), "hourglass_bottom", open_pass_time),
    Tool(_("Give something"), "redeem", open_grant),
)
