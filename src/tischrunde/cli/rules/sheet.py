"""The `sheet` command."""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.characters import read_characters
from tischrunde.cli.options import HouseRules, Json, Lang, language_of
from tischrunde.cli.output import print_json, print_table
from tischrunde.i18n import _
from tischrunde.printing.pdf import save
from tischrunde.printing.sheets import sheets

EXAMPLE = _("tischrunde sheet examples/gropp.toml")


def command(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE"),
        _("A character file, like those in the project's folder “examples”."),
    ],
    pdf: Annotated[
        Path | None, typer.Option(metavar="OUT"), _("Also write the character sheet as a PDF.")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    ruleset, tables, (figure,) = read_characters(house_rules, file)
    language = language_of(lang, ruleset.id)
    if pdf:
        save(sheets(ruleset, tables, [figure]), language, pdf)
    if as_json:
        print_json(ruleset.sheet_data(tables, figure, language))
    else:
        print_table(language, ruleset.sheet_rows(tables, figure))
