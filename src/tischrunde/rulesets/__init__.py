"""The rule sets. This is the only place that lists them."""

from importlib import import_module
from typing import Any

from tischrunde.engine import RuleSet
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
