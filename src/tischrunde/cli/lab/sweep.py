"""The `sweep` command."""

from argparse import Namespace

from tischrunde.cli.lab.options import CSV, SCENARIO, SERIES_OPTIONS, check_csv, goal_of
from tischrunde.cli.lab.progress import fight_progress
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import (
    INTERRUPTED,
    bar,
    print_error,
    print_json,
    print_lines,
    print_table,
)
from tischrunde.cli.parser import USAGE, Argument, Option
from tischrunde.i18n import Language, Refusal, _, in_context
from tischrunde.lab.fights.reports import describe_bots, describe_rules
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.sweeps import reports
from tischrunde.lab.sweeps.finding import owners_in, variable_named
from tischrunde.lab.sweeps.sweep import Sweep, sweep
from tischrunde.lab.sweeps.variable import Value, Variable
from tischrunde.rulebook import parse_number
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (
    SCENARIO,
    Argument(
        "number",
        "NUMBER",
        _("What to vary, such as Ghoul.count or weapons.sword.damage. Without it, list them."),
        required=False,
    ),
    Argument("first", "FROM", _("The first value. For dice it is their bonus."), required=False),
    Argument(
        "last", "TO", _("The last value. Default: a range around the present one."), required=False
    ),
    Option("--step", "N", _("The distance between two values.")),
    *SERIES_OPTIONS,
    CSV,
    *COMMON,
)
EXAMPLE = _("tischrunde sweep examples/ambush.toml Goblin.count 1 4 --fights 5")


def command(args: Namespace) -> int:
    scenario = read_scenario(args.scenario, args.house_rules)
    language = language_of(args.lang, scenario.rules)
    check_csv(args.csv)
    if args.number is None:
        _list_numbers(language, scenario, args)
        return 0
    variable = variable_named(scenario, args.number)
    values, goal = _values(variable, args, language), goal_of(args, for_programs=False)
    with fight_progress(language) as (report, cancel):
        result = sweep(
            variable,
            values,
            goal,
            args.seed,
            args.jobs,
            progress=lambda s: report(s.fights, s.wanted, reports.describe_estimate(s)),
            cancel=cancel,
        )
    if args.json:
        print_json(reports.sweep_data(result, language))
    elif result.fights:
        _print_result(language, result)
    if args.csv:
        save_csv(args.csv, reports.sweep_rows(result), language)
    if result.complete:
        return 0
    print_error(language, reports.describe_extent(result))
    return INTERRUPTED


def _values(variable: Variable, args: Namespace, language: Language) -> tuple[Value, ...]:
    first, last, step = variable.usual_range()
    if args.first is not None:
        if args.last is None:
            raise Refusal(USAGE, "{name} is missing.", name="TO")
        first, last, step = parse_number(args.first, language), parse_number(args.last, language), 1
    return variable.values(first, last, parse_number(args.step, language) if args.step else step)


def _list_numbers(language: Language, scenario: Scenario, args: Namespace) -> None:
    found = [v for owner in owners_in(scenario) if owner.foremost for v in owner.variables()]
    data = [reports.variable_data(variable, language) for variable in found]
    if args.csv:
        save_csv(args.csv, [list(data[0]), *(list(row.values()) for row in data)], language)
    if args.json:
        print_json({"numbers": data})
        return
    rows = ((v.path, v.title, "–" if v.present is None else v.present) for v in found)
    print_table(language, rows, ("NUMBER", "", in_context("sweep", "Now")), right=(2,))
    print_lines(language, "", _("Any other number of the rule tables works too: TABLE.ROW.FIELD."))


def _print_result(language: Language, result: Sweep) -> None:
    scenario = result.variable.scenario
    print_lines(language, result.variable.title)
    if result.complete:  # Otherwise the last line says how far it came.
        print_lines(language, reports.describe_extent(result))
    print_lines(language, describe_bots(scenario), describe_rules(scenario), "")
    headings, rows = reports.curve_table(result)
    bars = (bar(share.chance / 2) for share in result.curve.values())
    rows = [[*row, drawn] for row, drawn in zip(rows, bars, strict=True)]
    print_table(language, rows, headings, right=(0, 1, 2, 3))
    print_lines(language, "", reports.headline(result), *reports.findings(result))
