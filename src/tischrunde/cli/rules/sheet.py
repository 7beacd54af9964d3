"""The `sheet` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.cli.characters import read_characters
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_table
from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import _
from tischrunde.printing.pdf import save
from tischrunde.printing.sheets import sheets

PARAMETERS = (
    Argument(
        "file", "FILE", _("A character file, like those in the project's folder “examples”."), Path
    ),
    Option("--pdf", "OUT", _("Also write the character sheet as a PDF."), Path),
    *COMMON,
)
EXAMPLE = _("tischrunde sheet examples/gropp.toml")


def command(args: Namespace) -> None:
    ruleset, tables, (figure,) = read_characters(args.house_rules, args.file)
    language = language_of(args.lang, ruleset.id)
    if args.pdf:
        save(sheets(ruleset, tables, [figure]), language, args.pdf)
    if args.json:
        print_json(ruleset.sheet_data(tables, figure, language))
    else:
        print_table(language, ruleset.sheet_rows(tables, figure))
