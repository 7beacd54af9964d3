"""Character files and creatures named on the command line."""

import os
from pathlib import Path
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.registry import DEFAULT_RULE_SET, ruleset_named, typed_creature
from tischrunde.rulebook import BaseTables, Document, Place, read_toml, rules_of


def file_or_creature(word: str) -> Path | str:
    # Unlike `Path.is_file`, this does not raise for a word too long to be a file's name.
    exists = os.path.isfile(word)  # noqa: PTH113
    return Path(word) if exists or word.lower().endswith(".toml") else word


def ruleset_of(file: Path, document: Document | None = None) -> RuleSet[Any]:
    """The rule set that a file names. Pass its `document` if it has been read already."""
    document = read_toml(file) if document is None else document
    with Place(str(file)).blamed():
        return ruleset_named(rules_of(document))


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
