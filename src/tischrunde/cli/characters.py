"""Character files named on the command line."""

from pathlib import Path
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.rulebook import BaseTables, Place, read_toml, rules_of
from tischrunde.rulesets import ruleset_named


def read_characters(
    house_rules: Path | None, *files: Path
) -> tuple[RuleSet[Any], BaseTables, list[Figure]]:
    """The first file names the rules, and the others must agree."""
    documents = [read_toml(file) for file in files]
    with Place(str(files[0])).blamed():
        ruleset = ruleset_named(rules_of(documents[0]))
    tables = ruleset.load_tables(house_rules)
    pairs = zip(documents, files, strict=True)
    return ruleset, tables, [ruleset.read_character(d, tables, str(file)) for d, file in pairs]
