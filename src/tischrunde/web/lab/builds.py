"""The ranking of starting builds."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from tischrunde.engine import Figure
from tischrunde.i18n import Language, Localizable, Money, Percent, _, in_context
from tischrunde.lab.exact.builds import Grid
from tischrunde.lab.exact.mechanisms import left_out_line
from tischrunde.lab.exact.ranking import Ranked, Ranking
from tischrunde.lab.exact.reports import ranking_json, ranking_rows
from tischrunde.rulebook import parse_number
from tischrunde.web.kit import Panel, Switch, button, text
from tischrunde.web.lab import charts, fields, results
from tischrunde.web.lab.job import JobPanel
from tischrunde.web.lab.ranking_process import rank_in_subprocess
from tischrunde.web.session import PageSession

MAX_LISTED_BUILDS = 10


def builds_part(session: PageSession, job_panel: JobPanel) -> None:
    say = session.say
    budget = ui.input(say(_("Budget in Ss"))).props("inputmode=decimal")
    text(say(_("Leave it empty for the starting money.")), "muted")
    counters = Switch(say(_("What beats a figure?")), False, lambda _on: None)
    rival = fields.fighter(session, _("The figure to beat"), changed=lambda: counters.show(True))

    def begin() -> None:
        typed = str(budget.value or "").strip()
        against = rival().reset() if counters.value else None
        money = parse_number(typed, say) if typed else None
        request = session.ruleset.id, session.view.tables, money, against
        job_panel.run(
            lambda job: rank_in_subprocess(request, job.report, job.cancel),
            partial(_draw, session, against),
        )

    button(say(_("Rank the builds")), partial(session.attempt, begin), "primary").default()
    with job_panel.root:
        text(say(_("Every legal starting melee build meets every other in an exact duel.")))


def _draw(session: PageSession, against: Figure | None, ranking: Ranking) -> None:
    say = session.say
    extent = _(
        "Builds for {budget}: {builds}. Different in a duel: {fighters}.",
        budget=Money(ranking.budget),
        builds=ranking.builds,
        fighters=ranking.fighters,
    )
    stopped = _("Stopped early. Builds ranked so far: {count}.", count=len(ranking.ranked))
    if not ranking.ranked:
        text(say(stopped), "card")
        return
    best = ranking.ranked[0]
    wins = _("This build wins {chance} of its duels against the field.", chance=Percent(best.wins))
    caveats = None if ranking.complete else stopped, left_out_line(ranking.left_out)
    results.verdict(say, best.build, wins, extent, *caveats)
    _list(say, _("The best builds"), ranking.ranked)
    if against and ranking.counters:
        _list(say, _("What wins against {name}", name=against), ranking.counters)
    _grid(say, ranking.matchups, ranking.matchups.columns)
    if ranking.poor_buys:
        results.table(
            say,
            _("Never worth its price in a duel"),
            ("", _("As good or better, for no more")),
            ((buy.ware, buy.instead or _("going without")) for buy in ranking.poor_buys),
        )
    if ranking.grids:
        titles = {number: grid.title for number, grid in enumerate(ranking.grids)}
        chosen = fields.select(say, _("More charts"), titles, changed=lambda: show())
        panel: Panel[Grid] = Panel(lambda grid: _grid(say, grid, grid.rows))

        def show() -> None:
            panel.show(ranking.grids[chosen()])

        show()
    results.exact_basis(say, ranking.rulings)
    data = partial(ranking_json, ranking, say)
    results.downloads(say, "builds", data, partial(ranking_rows, ranking))


def _list(say: Language, title: Localizable, entries: Sequence[Ranked]) -> None:
    rows = ((e.build, Money(e.build.price), Percent(e.wins)) for e in entries[:MAX_LISTED_BUILDS])
    results.table(say, title, ("", _("Price"), in_context("lab", "Wins")), rows)


def _grid(say: Language, grid: Grid, rows: Sequence[Localizable]) -> None:
    charts.heat_map(say, grid.title, rows, grid.columns, grid.values, chances=grid.unit == "chance")
