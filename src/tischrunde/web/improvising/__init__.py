"""The game master's tools for overruling, and for what the rules did not foresee."""

from tischrunde.i18n import _, in_context
from tischrunde.web.improvising.brawl import Brawling
from tischrunde.web.improvising.harm import harm, heal
from tischrunde.web.improvising.overruling import Secrecy, open_overruling
from tischrunde.web.improvising.stranger import add_stranger
from tischrunde.web.tools import Tool

__all__ = ["TOOLS", "Secrecy", "open_overruling"]

TOOLS = (
    Tool(_("Hide, conditions, dice"), "gavel", open_overruling),
    Tool(in_context("tool", "Hurt"), "local_fire_department", harm),
    Tool(in_context("tool", "Heal"), "healing", heal),
    Tool(_("Quick stranger"), "person_add", add_stranger),
    Tool(_("Brawl without a map"), "sports_mma", Brawling),
)
