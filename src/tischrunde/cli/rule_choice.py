"""Which rule set a command is about, when it needs no character file to say so."""

from pathlib import Path
from typing import Any

from tischrunde.cli.characters import file_or_creature, read_characters
from tischrunde.cli.parser import Option
from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Refusal, _
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulebook import BaseTables

RULES = Option(
    "--rules",
    "|".join(RULE_SETS),
    _("The rule set. Default: the one that the files name, or KERR."),
)


def read_rules(
    rules: str | None, house_rules: Path | None, fighter: str | None = None
) -> tuple[RuleSet[Any], BaseTables, Figure | None]:
    """The rule set, its tables and the fighter, which is a character file or a creature's name."""
    sources = [] if fighter is None else [file_or_creature(fighter)]
    if rules is not None and not any(isinstance(source, Path) for source in sources):
        ruleset = ruleset_named(rules)
        tables = ruleset.load_tables(house_rules)
        return ruleset, tables, None if fighter is None else ruleset.creature(tables, fighter)
    ruleset, tables, figures = read_characters(house_rules, *sources)
    if rules is not None and ruleset_named(rules) is not ruleset:
        raise Refusal(
            "other-rules",
            "{file} is written for {rules}. Leave out --rules.",
            file=str(fighter),
            rules=ruleset.name,
        )
    return ruleset, tables, figures[0] if figures else None
