"""A self-hosted game table that knows the rules.

The names in `__all__` are the public Python API, which docs/python.md describes. Every module
and subpackage is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tischrunde.i18n import Refusal

__all__ = [
    "Attack",
    "Character",
    "Comparison",
    "Duel",
    "Estimate",
    "Odds",
    "Refusal",
    "Roll",
    "Rules",
    "Scenario",
    "Simulation",
    "Sweep",
    "attack",
    "compare",
    "duel",
    "load_rules",
    "odds",
    "read_character",
    "read_scenario",
    "roll",
    "simulate",
    "sweep",
]

if TYPE_CHECKING:
    from tischrunde.public.dice import Odds, Roll, odds, roll
    from tischrunde.public.exact import Attack, Duel, attack, duel
    from tischrunde.public.fights import (
        Comparison,
        Estimate,
        Simulation,
        Sweep,
        compare,
        simulate,
        sweep,
    )
    from tischrunde.public.files import (
        Character,
        Rules,
        Scenario,
        load_rules,
        read_character,
        read_scenario,
    )
else:
    # Quickest to load first. Every command imports this file, so it loads none of these itself.
    _MODULES = ("public.dice", "public.files", "public.exact", "public.fights")

    def __getattr__(name):
        for path in _MODULES if name in __all__ else ():
            module = import_module(f"{__name__}.{path}")
            if name in module.__all__:
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
