"""The rule set, character files and creatures that a command line names."""

import os
from pathlib import Path
from typing import Any

from tischrunde.cli.parser import Option
from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Refusal, _
from tischrunde.registry import (
    DEFAULT_RULE_SET,
    RULE_SETS,
    ruleset_named,
    ruleset_of,
    typed_creature,
)
from tischrunde.rulebook import BaseTables, read_toml

RULES = Option(
    "--rules",
    "|".join(RULE_SETS),
    _("The rule set. Default: the one that the files name, or KERR."),
)


def file_or_creature(word: str) -> Path | str:
    # Unlike `Path.is_file`, this does not raise for a word too long to be a file's name.
    exists = os.path.isfile(word)  # noqa: PTH113
    return Path(word) if exists or word.lower().endswith(".toml") else word


def read_characters(
    house_rules: Path | None, *sources: Path | str
) -> tuple[RuleSet[Any], BaseTables, list[Figure]]:
    """Read character files and creatures' names. All files must name the same rule set."""
    documents = {source: read_toml(source) for source in sources if isinstance(source, Path)}
    first = next(iter(documents), house_rules)
    ruleset = ruleset_of(first, documents.get(first)) if first else ruleset_named(DEFAULT_RULE_SET)
    tables = ruleset.load_tables(house_rules)
    figures = [
        ruleset.read_character(documents[source], tables, str(source))
        if isinstance(source, Path)
        else typed_creature(ruleset, tables, source)
        for source in sources
    ]
    return ruleset, tables, figures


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
