"""The `builds` command."""

from argparse import Namespace
from collections.abc import Sequence

from rich.progress import BarColumn, TaskProgressColumn

from tischrunde.cli.characters import RULES, read_rules
from tischrunde.cli.lab.options import CSV, check_csv
from tischrunde.cli.lab.progress import progress_bar
from tischrunde.cli.lab.rulings import print_rulings
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import INTERRUPTED, print_json, print_lines, print_table
from tischrunde.cli.parser import Option
from tischrunde.engine import Figure
from tischrunde.i18n import Joined, Language, Localizable, Money, Percent, _
from tischrunde.lab.exact.builds import Grid
from tischrunde.lab.exact.ranking import Ranked, Ranking, rank_builds
from tischrunde.lab.exact.reports import ranking_json, ranking_rows
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (
    Option(
        "--budget",
        "N",
        _("Silver for weapon, armour and shield. Default: the starting money."),
        int,
        minimum=0,
        maximum=10**9,
    ),
    Option("--against", "FILE", _("Also show what beats this character or creature.")),
    Option("--top", "N", _("How many of the best to list."), int, default=10, minimum=1),
    RULES,
    CSV,
    *COMMON,
)
EXAMPLE = _("tischrunde builds --budget 300 --against examples/gropp.toml")
SHADES = " ░▒▓█"


def command(args: Namespace) -> int:
    check_csv(args.csv)
    ruleset, tables, given = read_rules(args.rules, args.house_rules, args.against)
    language = language_of(args.lang, ruleset.id)
    with progress_bar(BarColumn(), TaskProgressColumn()) as (advance, cancel):
        ranking = rank_builds(
            ruleset, tables, args.budget, given, progress=advance, cancelled=cancel.is_set
        )
    if args.csv:
        save_csv(args.csv, ranking_rows(ranking), language)
    if args.json:
        print_json(ranking_json(ranking, language, args.top))
    else:
        _print_ranking(language, ranking, given, args.top)
    return 0 if ranking.complete else INTERRUPTED


def _print_ranking(language: Language, ranking: Ranking, given: Figure | None, top: int) -> None:
    counted = _(
        "Builds for up to {budget}: {builds} · different in a duel: {fighters}",
        budget=Money(ranking.budget),
        builds=ranking.builds,
        fighters=ranking.fighters,
    )
    print_lines(language, counted)
    if not ranking.complete:
        print_lines(language, _("Stopped early. Ranked so far: {done}", done=len(ranking.ranked)))
    if not ranking.ranked:
        return
    _print_builds(language, _("The best against the whole field"), ranking.ranked[:top])
    if given:
        _print_builds(language, _("The best against {name}", name=given), ranking.counters[:top])
        if ranking.against_wins is not None:
            chance = Percent(ranking.against_wins)
            print_lines(
                language, _("{name} against the field: {chance}", name=given, chance=chance)
            )
    _print_matchups(language, ranking.matchups)
    for grid in ranking.grids:
        print_lines(language, "", grid.title)
        cells = ([round(value, 2) for value in row] for row in grid.values)
        rows = [(label, *row) for label, row in zip(grid.rows, cells, strict=True)]
        print_table(language, rows, ("", *grid.columns), range(1, len(grid.columns) + 1))
    if ranking.poor_buys:
        print_lines(language, "", _("Never worth its price in a stand-up duel"))
        poor: list[Sequence[Localizable]] = [
            (buy.ware, Money(buy.price), buy.instead or _("go without"))
            for buy in ranking.poor_buys
        ]
        print_table(language, poor, (_("Gear"), _("Price"), _("Mostly better")), right=(1,))
    print_rulings(language, ranking.rulings, ranking.left_out)


def _print_builds(language: Language, title: Localizable, builds: Sequence[Ranked]) -> None:
    print_lines(language, "", title)
    rows = [(Percent(one.wins), Money(one.build.price), one.build) for one in builds]
    print_table(language, rows, right=(0, 1))


def _print_matchups(language: Language, grid: Grid) -> None:
    """Print numbered columns in whole per cent, so that fifteen fit a narrow terminal."""
    print_lines(language, "", Joined((grid.title, "(%)"), " "))
    numbers = range(1, len(grid.rows) + 1)
    print_lines(language, "    " + "".join(f"{number:>4} " for number in numbers))
    for number, row in zip(numbers, grid.values, strict=True):
        cells = (f"{chance * 100:>4.0f}{SHADES[min(4, int(chance * 5))]}" for chance in row)
        print_lines(language, f"{number:>3} {''.join(cells)}")
    print_lines(language, "")
    print_table(language, list(zip(numbers, grid.rows, strict=True)), right=(0,))
