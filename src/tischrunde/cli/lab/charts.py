"""The `charts` command."""

from argparse import Namespace

from tischrunde.cli.characters import RULES, read_rules
from tischrunde.cli.lab.options import CSV, check_csv
from tischrunde.cli.lab.rulings import print_rulings
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.i18n import Localizable, Percent, _
from tischrunde.lab.exact.charts import Chart
from tischrunde.lab.exact.reports import chart_rows, charts_json
from tischrunde.lab.protocol import lab_of
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (RULES, CSV, *COMMON)
EXAMPLE = _("tischrunde charts --rules alpha")


def command(args: Namespace) -> None:
    check_csv(args.csv)
    ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
    charts, language = lab_of(ruleset).all_charts(tables), language_of(args.lang, ruleset.id)
    if args.csv:
        save_csv(args.csv, chart_rows(charts), language)
    if args.json:
        print_json(charts_json(charts))
        return
    for chart in charts:
        print_lines(language, chart.title)
        xs = sorted({x for curve in chart.curves for x in curve.points})
        rows = [[x, *(_cell(chart, curve.points.get(x)) for curve in chart.curves)] for x in xs]
        table: list[list[Localizable]] = [[chart.x_label, *(c.name for c in chart.curves)], *rows]
        if len(chart.curves) >= len(xs):
            table = [list(column) for column in zip(*table, strict=True)]
        print_table(language, table[1:], table[0], right=range(1, len(table[0])))
        print_rulings(language, chart.rulings)
        print_lines(language, "")


def _cell(chart: Chart, value: float | None) -> Localizable:
    if value is None:
        return "–"
    return Percent(value) if chart.unit == "chance" else round(value, 1)
