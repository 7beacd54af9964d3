"""The `sheet` command."""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.options import HouseRules, Json, Lang, language_of
from tischrunde.cli.output import print_json, print_table
from tischrunde.rulebook import Place, read_toml, rules_of
from tischrunde.rulesets import ruleset_named


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A character file in TOML.")],
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    """Show a character's derived values, and warnings where it breaks the rules of creation.

    Example: tischrunde sheet gropp.toml
    """
    document = read_toml(file)
    with Place(str(file)).blamed():
        ruleset = ruleset_named(rules_of(document))
    language = language_of(lang, ruleset.id)
    tables = ruleset.load_tables(house_rules)
    figure = ruleset.read_character(document, tables, str(file))
    if as_json:
        print_json(ruleset.sheet_data(tables, figure, language))
    else:
        print_table(language, ruleset.sheet_rows(tables, figure))
