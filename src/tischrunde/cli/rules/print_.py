"""The `print` command."""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.characters import file_or_creature, read_characters
from tischrunde.cli.options import HouseRules, Json, Lang, language_of
from tischrunde.cli.output import print_json, print_line
from tischrunde.cli.rule_choice import Rules, read_rules
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.printing.papers import PAPERS
from tischrunde.printing.pdf import save
from tischrunde.printing.sheets import sheets

EXAMPLE = _("tischrunde print turn --rules alpha --out round.pdf")


def command(
    what: Annotated[
        list[str],
        typer.Argument(metavar="WHAT"),
        _("blank, turn, tables or rulings; or character files, for their sheets in one PDF."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE"),
        _("The PDF to write. Default: the document's title, in this folder."),
    ] = None,
    rules: Rules = None,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    if len(what) == 1 and (paper := PAPERS.get(what[0].lower())):
        ruleset, tables, _figure = read_rules(rules, house_rules)
        document = paper.make(ruleset, tables)
    else:
        files = [_character_file(word) for word in what]
        read_rules(rules, house_rules, what[0])  # Refuses files that contradict --rules.
        ruleset, tables, figures = read_characters(house_rules, *files)
        document = sheets(ruleset, tables, figures)
    language = language_of(lang, ruleset.id)
    target = out or Path(file_name(language(document.title), "pdf"))
    if out is None and target.exists():
        raise Refusal("exists", "{file} already exists. Name another with --out.", file=str(target))
    save(document, language, target)
    if as_json:
        print_json({"file": str(target)})
    else:
        print_line(language, _("{file} has been written.", file=str(target)))


def _character_file(word: str) -> Path:
    if isinstance(found := file_or_creature(word), Path):
        return found
    raise Refusal(
        "unknown-paper",
        "“{word}” is no character file. Name only such files, or exactly one of: {known}.",
        word=word,
        known=Joined(PAPERS),
    )
