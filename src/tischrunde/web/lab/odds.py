"""Exact odds: typed expressions side by side, and the rule set's own curves."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from nicegui import ui

from tischrunde.dice import Check, Dice, Save, split_label
from tischrunde.i18n import Joined, Localizable, Percent, Refusal, _, in_context
from tischrunde.lab.exact.charts import Chart
from tischrunde.lab.exact.reports import chart_rows, charts_json
from tischrunde.lab.protocol import lab_of
from tischrunde.web.kit import box, button, text
from tischrunde.web.lab import charts, results
from tischrunde.web.lab.job import JobPanel
from tischrunde.web.session import PageSession

MAX_EXPRESSIONS = len(charts.COLOURS)
MAX_POINTS = 200
EXAMPLES = "3d6", "2d10"

Curves = list[tuple[Localizable, dict[Any, Any]]]
Sums = list[tuple[Dice, Fraction, dict[int, float], dict[int, Fraction]]]
"""For each expression: its mean, each total's chance, and some chances of at least a total."""


def dice_part(session: PageSession, job_panel: JobPanel) -> None:
    say = session.say

    def show() -> None:
        typed = list(filter(None, map(str.strip, str(field.value or "").splitlines())))
        if not 1 <= len(typed) <= MAX_EXPRESSIONS:
            raise Refusal(
                "expression-count",
                "Enter 1 to {most} expressions, one on each line.",
                most=MAX_EXPRESSIONS,
            )
        bare = (split_label(line)[0] for line in typed)
        rolls = list(dict.fromkeys(session.view.read_dice(line, None) for line in bare))
        job_panel.run(lambda _job: _count(rolls), lambda found: _draw(session, *found))

    first = "\n".join(say(Dice.parse(expression)) for expression in EXAMPLES)
    field = ui.textarea(say(_("Dice, one expression on each line")), value=first).props("autogrow")
    text(say(_("For example 2d6+1, or a check such as 3d6 vs 12.")), "muted")
    button(say(_("Show the odds")), partial(session.attempt, show), "primary").default()
    show()


def _count(rolls: Sequence[Dice | Check | Save]) -> tuple[Sums, Curves]:
    sums: Sums = []
    grades: Curves = []
    for roll in rolls:
        if isinstance(roll, Dice):
            totals = roll.distribution()
            drawn = list(totals.weights)[:: 1 + len(totals.weights) // MAX_POINTS]
            at_least = {total: 1 - totals.at_most(total - 1) for total in drawn}
            sums.append((roll, totals.mean, totals.floats(), at_least))
        else:
            grades.append((roll, {g: chance for g, chance in roll.chances().items() if chance}))
    return sums, grades


def _draw(session: PageSession, sums: Sums, grades: Curves) -> None:
    say, total = session.say, in_context("odds", "Total")
    if sums:
        with box("lab-charts"):
            exact = [(dice, {t: each[t] for t in drawn}) for dice, _mean, each, drawn in sums]
            charts.plot(say, _("Exactly this total"), total, exact)
            lowest = min(min(each) for _dice, _mean, each, _drawn in sums)
            at_least = [(dice, {lowest: 1, **drawn}) for dice, _mean, _each, drawn in sums]
            charts.plot(say, _("At least this total"), total, at_least, "line")
        results.table(
            say,
            _("At a glance"),
            ("", _("Mean"), _("Range of totals")),
            (
                (dice, round(float(mean), 2), results.span(min(each), max(each)))
                for dice, mean, each, _drawn in sums
            ),
        )
    if grades:
        title = Joined((_("How it turns out"), grades[0][0] if len(grades) == 1 else None), ": ")
        charts.plot(say, title, "", grades)
    if checks := [
        (roll, Percent(roll.success)) for roll, _each in grades if isinstance(roll, Check)
    ]:
        results.table(say, _("Chance to succeed"), ("", in_context("odds", "Chance")), checks)
    curves: Curves = [*((dice, each) for dice, _mean, each, _drawn in sums), *grades]
    rows = [(roll, *outcome) for roll, each in curves for outcome in each.items()]
    results.exact_basis(say)
    results.downloads(
        say,
        "odds",
        lambda: {str(roll): each for roll, each in curves},
        lambda: [("expression", "outcome", "chance"), *rows],
    )


def curves_part(session: PageSession, job_panel: JobPanel) -> None:
    say, tables = session.say, session.view.tables

    def draw(found: list[Chart]) -> None:
        for chart in found:
            chances = chart.unit == "chance"
            for title, curves in chart.pictures():
                series = [(curve.label, curve.points) for curve in curves]
                charts.plot(say, title, chart.x_label, series, "line", chances=chances)
        results.exact_basis(say, (ruling for chart in found for ruling in chart.rulings))
        results.downloads(say, "curves", partial(charts_json, found), partial(chart_rows, found))

    text(say(_("What each value is worth under this campaign's rules.")))
    job_panel.run(lambda _job: lab_of(session.ruleset).all_charts(tables), draw)
