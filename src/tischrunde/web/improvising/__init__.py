"""The game master's tools for overruling, and for what the rules did not foresee."""

from collections.abc import Iterator
from functools import partial

from tischrunde.i18n import _, in_context
from tischrunde.web.improvising.brawl import open_brawl
from tischrunde.web.improvising.harm import harm, heal
from tischrunde.web.improvising.overruling import Secrecy, open_overruling
from tischrunde.web.improvising.stranger import add_stranger
from tischrunde.web.screens import Screens
from tischrunde.web.tools import Tool

__all__ = ["Secrecy", "open_overruling", "tools"]


def tools(screens: Screens) -> Iterator[Tool]:
    """The tools for which the rule set has a command."""
    yield Tool(_("Hide, conditions, dice"), "gavel", open_overruling)
    if screens.harm:
        yield Tool(in_context("tool", "Hurt"), "local_fire_department", partial(harm, screens.harm))
    yield Tool(in_context("tool", "Heal"), "healing", heal)
    if screens.stranger:
        yield Tool(_("Quick stranger"), "person_add", partial(add_stranger, screens.stranger))
    if screens.brawl:
        yield Tool(_("Brawl without a map"), "sports_mma", partial(open_brawl, screens.brawl))
