"""Buying, selling, carrying and the passing of time, for any rule set."""

from tischrunde.web.shop.counter import shop_tab
from tischrunde.web.shop.pack import belongings
from tischrunde.web.shop.till import open_grant
from tischrunde.web.shop.waiting import open_waiting
from tischrunde.web.tools import Tool
from tischrunde.wording import _

__all__ = ["TOOLS", "belongings", "shop_tab"]

TOOLS = (
    Tool(_("Let time pass"), "hourglass_bottom", open_waiting),
    Tool(_("Grant things or money"), "redeem", open_grant),
)
