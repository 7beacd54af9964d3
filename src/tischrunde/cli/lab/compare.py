"""The `compare` command."""

from argparse import Namespace
from pathlib import Path

from tischrunde.cli.lab.options import CSV, SCENARIO, SERIES_OPTIONS, check_csv, goal_of
from tischrunde.cli.lab.progress import exit_status, fight_progress
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import Argument
from tischrunde.i18n import Language, Localizable, Percent, _
from tischrunde.lab.fights.comparison import Comparison, compare
from tischrunde.lab.fights.intervals import Difference
from tischrunde.lab.fights.reports import (
    caveats,
    comparison_data,
    comparison_rows,
    conclusion,
    describe_bots,
    describe_estimate,
    describe_extent,
    describe_variants,
    signed_difference,
)
from tischrunde.lab.fights.scenario_file import read_variants
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (
    SCENARIO,
    Argument(
        "first", "A", _("House rules. Alone, they are compared with the rules without them."), Path
    ),
    Argument("second", "B", _("Other house rules, to compare with A."), Path, required=False),
    *SERIES_OPTIONS,
    CSV,
    *COMMON,
)
EXAMPLE = _("tischrunde compare examples/swords.toml examples/house-rules.toml --fights 20")


def command(args: Namespace) -> int:
    variants = (args.first, args.second) if args.second else (None, args.first)
    a, b = read_variants(args.scenario, *((args.house_rules, variant) for variant in variants))
    language = language_of(args.lang, a.rules)
    check_csv(args.csv)
    goal = goal_of(args, for_programs=bool(args.json or args.csv))
    with fight_progress(language) as (report, cancel):
        result = compare(
            a,
            b,
            goal.fights,
            args.seed,
            args.jobs,
            within=goal.within,
            progress=lambda c: report(c.a.fights, c.a.wanted, describe_estimate(c)),
            cancel=cancel,
        )
    if args.json:
        print_json(comparison_data(result, language))
    elif result.a.fights:
        _print_result(language, result)
    if args.csv:
        save_csv(args.csv, comparison_rows(result), language)
    return exit_status(language, result.a)


def _print_result(language: Language, result: Comparison) -> None:
    a, b = result.a, result.b
    print_lines(language, describe_extent(result))
    print_lines(language, describe_bots(a.scenario), *describe_variants(a.scenario, b.scenario))
    print_lines(language, *caveats(a.scenario, b.scenario), "")
    rows: list[tuple[Localizable, ...]] = [
        (
            _("{side} wins", side=a.scenario.world.sides[side]),
            Percent(a.wins[side].chance),
            Percent(b.wins[side].chance),
            *_difference_cells(language, difference, 100),
        )
        for side, difference in result.wins.items()
    ]
    if a.mean_turns and b.mean_turns:
        means = round(a.mean_turns, 1), round(b.mean_turns, 1)
        rows.append((_("Turns on average"), *means, *_difference_cells(language, result.turns, 1)))
    rows.append((_("Unfinished fights"), a.unfinished, b.unfinished))
    print_table(language, rows, ("", "A", "B", "B − A", _("95% interval")), right=(1, 2, 3, 4))
    print_lines(language, "", conclusion(result))


def _difference_cells(
    language: Language, difference: Difference, scale: int
) -> tuple[Localizable, ...]:
    change, low, high = signed_difference(language, difference, scale)
    return change, f"{low} … {high}", _("within noise") if difference.within_noise else ""
