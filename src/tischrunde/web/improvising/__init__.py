"""The game master's tools for overruling, and for what the rules did not foresee."""

from collections.abc import Iterator
from functools import partial

from tischrunde.i18n import _, in_context
from tischrunde.web.improvising.brawl import open_brawl
from tischrunde.web.improvising.harm import open_harm, open_heal
from tischrunde.web.improvising.overruling import SecrecySwitches, open_overrides
from tischrunde.web.improvising.stranger import add_stranger
from tischrunde.web.screens import Screens
from tischrunde.web.tools import Tool


def tools(screens: Screens) -> Iterator[Tool]:
    """The tools for which the rule set has a command."""
    yield Tool(_("Hide, conditions, dice"), "gavel", open_overrides)
    if screens.harm:
        hurt = partial(open_harm, screens.harm)
        yield Tool(in_context("tool", "Hurt"), "local_fire_department", hurt)
    yield Tool(in_context("tool", "Heal"), "healing", open_heal)
    if screens.stranger:
        yield Tool(_("Quick stranger"), "person_add", partial(add_stranger, screens.stranger))
    if screens.brawl:
        yield Tool(_("Brawl without a map"), "sports_mma", partial(open_brawl, screens.brawl))
