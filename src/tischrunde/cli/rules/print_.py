"""The `print` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.cli.characters import RULES, file_or_creature, read_characters, read_rules
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.printing.papers import PAPERS
from tischrunde.printing.pdf import save
from tischrunde.printing.sheets import sheets

PARAMETERS = (
    Argument(
        "what",
        "WHAT",
        _("blank, turn, book, tables or rulings; or character files, for their sheets in one PDF."),
        many=True,
    ),
    Option(
        "--out", "FILE", _("The PDF to write. Default: the document's title, in this folder."), Path
    ),
    RULES,
    *COMMON,
)
EXAMPLE = _("tischrunde print turn --rules alpha --out round.pdf")


def command(args: Namespace) -> None:
    if len(args.what) == 1 and (paper := PAPERS.get(args.what[0].lower())):
        ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
        document = paper.make(ruleset, tables)
    else:
        files = [_character_file(word) for word in args.what]
        # Refuses files that contradict --rules.
        read_rules(args.rules, args.house_rules, args.what[0])
        ruleset, tables, figures = read_characters(args.house_rules, *files)
        document = sheets(ruleset, tables, figures)
    language = language_of(args.lang, ruleset.id)
    target = args.out or Path(file_name(language(document.title), "pdf"))
    if args.out is None and target.exists():
        raise Refusal("exists", "{file} already exists. Name another with --out.", file=str(target))
    save(document, language, target)
    if args.json:
        print_json({"file": str(target)})
    else:
        print_lines(language, _("{file} has been written.", file=str(target)))


def _character_file(word: str) -> Path:
    if isinstance(found := file_or_creature(word), Path):
        return found
    raise Refusal(
        "unknown-paper",
        "“{word}” is no character file. Name only such files, or exactly one of: {known}.",
        word=word,
        known=Joined(PAPERS),
    )
