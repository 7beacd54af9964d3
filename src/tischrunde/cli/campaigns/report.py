"""The `report` command."""

from argparse import Namespace
from pathlib import Path
from textwrap import fill, indent

from tischrunde.cli.campaigns.choosing import CAMPAIGN, find_campaign
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.options import JSON, LANG, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import Option
from tischrunde.i18n import Joined, Language, _
from tischrunde.playtest.data import report_data
from tischrunde.playtest.evenings import read_campaign
from tischrunde.playtest.paper import report_document
from tischrunde.playtest.report import make_report
from tischrunde.playtest.sections import PLAYERS, TITLE, Line, Section, sections, summary
from tischrunde.printing.pdf import save

DETAIL_WIDTH = 60
PARAMETERS = (
    CAMPAIGN,
    Option("--split", "N", _("Show before and after the report's rule change N."), int),
    Option(
        "--players",
        "all|people|bots",
        _("Whose play is counted."),
        str.lower,
        default="all",
        choices=tuple(PLAYERS),
    ),
    Option("--pdf", "OUT", _("Also write the report as a PDF."), Path),
    DATA,
    LANG,
    JSON,
)
EXAMPLE = _('tischrunde report "The Long Road" --split 1 --pdf road.pdf')


def command(args: Namespace) -> None:
    path, name = find_campaign(data_folder(args.data), args.campaign)
    report = make_report(read_campaign(path), args.split, args.players)
    language = language_of(args.lang, report.evenings.ruleset.id)
    if args.pdf:
        save(report_document(report), language, args.pdf)
    if args.json:
        print_json({"campaign": path.stem, **report_data(report, language)})
        return
    print_lines(language, Joined((TITLE, name), ": "), *summary(report))
    for section in sections(report):
        _print_section(language, section)
    if args.pdf:
        print_lines(language, "", _("{file} has been written.", file=str(args.pdf)))


def _print_section(language: Language, section: Section) -> None:
    title = language(section.title)
    print_lines(language, "", title, "─" * len(title), *section.notes)
    width = DETAIL_WIDTH if section.brief or not section.columns else DETAIL_WIDTH * 2 // 3
    rows = [[_first_cell(language, line, width), *line.cells[1:]] for line in section.lines]
    if rows:
        numbers = range(1, len(section.columns) + 1) if section.brief else ()
        headings = ("", *section.columns) if any(section.columns) else ()
        print_table(language, rows, headings, numbers)


def _first_cell(language: Language, line: Line, width: int) -> str:
    """With the small print indented under it."""
    details = (fill(language(detail), width) for detail in line.details)
    return "\n".join((language(line.cells[0]), *(indent(detail, "  ") for detail in details)))
