"""The rule sets. This is the only place that lists them."""

from importlib import import_module
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.rulebook import BaseTables
from tischrunde.wording import Joined, Refusal

RULE_SETS = ("kerr", "alpha")


def ruleset_named(name: str) -> RuleSet[Any]:
    key = name.strip().lower()
    if key not in RULE_SETS:
        raise Refusal(
            "unknown-rules",
            "There are no rules called “{name}”. Choose from: {known}.",
            name=name,
            known=Joined(RULE_SETS),
        )
    ruleset: RuleSet[Any] = import_module(f"{__name__}.{key}.ruleset").RULES
    return ruleset


def typed_creature(ruleset: RuleSet[Any], tables: BaseTables, name: str) -> Figure:
    """For a word that could also have been meant as a character file."""
    try:
        return ruleset.creature(tables, name)
    except Refusal as refusal:
        raise Refusal(
            refusal.code,
            "{reason} For a character, name its file with the ending .toml.",
            reason=refusal,
        ) from refusal
