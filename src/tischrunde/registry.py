"""The rule sets. This is the only place that lists them."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Joined, Refusal
from tischrunde.rulebook import BaseTables, Document, Location, read_toml, rules_of

RULE_SETS = {
    "kerr": "tischrunde.rulesets.kerr.ruleset:RULES",
    "alpha": "tischrunde.rulesets.alpha.ruleset:RULES",
}
"""Each rule set's id, and the object that is imported when it is first needed."""
DEFAULT_RULE_SET = "kerr"


def ruleset_named(name: str) -> RuleSet[Any]:
    key = name.strip().lower()
    if key not in RULE_SETS:
        raise Refusal(
            "unknown-rules",
            "There are no rules called “{name}”. Choose from: {known}.",
            name=name,
            known=Joined(RULE_SETS),
        )
    ruleset: RuleSet[Any] = resolve_name(RULE_SETS[key])
    return ruleset


def ruleset_of(file: Path, document: Document | None = None) -> RuleSet[Any]:
    """The rule set that a file names. Pass its `document` if it has been read already."""
    document = read_toml(file) if document is None else document
    with Location(str(file)).prefix_refusals():
        return ruleset_named(rules_of(document))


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
