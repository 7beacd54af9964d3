"""Simulating a scene or the running fight, and what came of it."""

from collections.abc import Callable
from functools import partial

from tischrunde.engine import Attitude, SceneId
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import MORALE_EXPLAINED, MORALES, Morale
from tischrunde.i18n import Language, Localizable, Percent, Refusal, _, in_context
from tischrunde.lab.fights import reports
from tischrunde.lab.fights.comparison import Comparison
from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.fights.scenario import (
    DEFAULT_TEMPER,
    Scenario,
    fled,
    scenario_from,
    without_wounds,
)
from tischrunde.lab.fights.simulation import DEFAULT_SEED, Simulation, simulate
from tischrunde.lab.fights.stopping import DEFAULT_WITHIN, MAX_FIGHTS, Goal
from tischrunde.web.kit import Switch, box, button, card, heading, text
from tischrunde.web.lab import charts, fields, results
from tischrunde.web.lab.danger import danger_verdict
from tischrunde.web.lab.job import PROCESSES, Job, JobPanel
from tischrunde.web.lab.replay import open_replay
from tischrunde.web.session import PageSession

Series = tuple[Scenario, Goal, int]
"""What is played, how often, and from which seed."""
UNTIL_PRECISE = Goal(MAX_FIGHTS, DEFAULT_WITHIN)

TEMPERS_EXPLAINED = _(
    "A bold bot takes risks, a careful one protects itself, and a plain one only walks up and "
    "strikes."
)


def series_fields(
    session: PageSession, under_scene: Callable[[Callable[[], Scenario]], object] | None = None
) -> Callable[[], Series]:
    """`under_scene` draws fields that depend on the scenario, and again when that changes."""

    def read_scenario() -> Scenario:
        chosen = {side: temper() for side, temper in tempers.items()}
        world = without_wounds(session.view) if unhurt.value else session.view
        morale = {side: read() for side, read in morales.items()}
        scenario = scenario_from(session.ruleset, world, scene(), chosen)
        return scenario.with_morale(morale, bots.assignments.fearless)

    def explain_morale() -> None:
        morale_note.set_visibility(any(read() is not Morale.OFF for read in morales.values()))

    def follow() -> None:
        if under_scene and dependent:
            with dependent.clear():
                under_scene(read_scenario)

    say, view, bots = session.say, session.view, session.campaign.bots
    scenes: dict[SceneId, Localizable] = {
        s.id: _("The running fight") if view.fight and s.id == view.shown else s.name
        for s in view.scenes.values()
        if s.board
    }
    if not scenes:
        text(say(_("Prepare a scene with a map and enemies first.")), "muted")
    scene = fields.select(say, in_context("lab", "Scene"), scenes, view.shown, follow)
    dependent = box("stack") if under_scene else None
    tempers = {
        side: fields.chips(say, _("Bot for {side}", side=n), {t: t for t in Temper}, DEFAULT_TEMPER)
        for side, n in view.sides.items()
        if view.attitude(side) is not Attitude.NEUTRAL
    }
    text(say(TEMPERS_EXPLAINED), "muted")
    morales = {
        side: fields.chips(
            say,
            _("Morale of {side}", side=view.sides[side]),
            MORALES,
            bots.assignments.morale_of(side),
            explain_morale,
        )
        for side in tempers
    }
    morale_note = text(say(MORALE_EXPLAINED), "muted")
    explain_morale()
    over = view.fight is None and bool(fled(view) or any(not f.up for f in view.on_map))
    unhurt = Switch(say(_("Everyone starts unhurt")), over, lambda _on: follow())
    enough = _("Until precise to ±{points} points", points=round(100 * DEFAULT_WITHIN))
    fights = fields.optional_whole(say, _("Number of fights"), enough)
    seed = fields.whole(say, _("Seed of the dice"), DEFAULT_SEED)

    def read() -> Series:
        goal = UNTIL_PRECISE if (count := fights()) is None else Goal(count)
        return read_scenario(), goal, seed()

    follow()
    return read


def fights_part(session: PageSession, job_panel: JobPanel) -> None:
    series = series_fields(session)
    start = partial(session.attempt, lambda: run_simulation(session, job_panel, series()))
    button(session.say(_("Simulate")), start, "primary").default()
    with job_panel.root:
        text(session.say(_("Bots play the fight many times. Nothing changes at the table.")))


def run_simulation(session: PageSession, job_panel: JobPanel, series: Series) -> None:
    scenario, goal, seed = series

    def work(job: Job) -> Simulation:
        return simulate(
            scenario,
            goal.fights,
            seed,
            PROCESSES,
            within=goal.within,
            progress=lambda so_far: job.report(so_far.fights, so_far.wanted, so_far),
            cancel=job.cancel,
            in_subprocess=True,
        )

    job_panel.run(work, partial(_draw, session), partial(draw_estimate, session.say))


def draw_estimate(say: Language, so_far: Simulation | Comparison) -> None:
    with card("stack"):
        text(say(reports.describe_estimate(so_far)))
        text(say(reports.describe_extent(so_far)), "muted")


def describe_fight_count(result: Simulation | Comparison) -> Localizable:
    series = result if isinstance(result, Simulation) else result.a
    if series.complete:
        return reports.describe_extent(result)
    return reports.describe_stop(series.fights, series.wanted, series.within)


def _draw(session: PageSession, result: Simulation) -> None:
    say, scenario = session.say, result.scenario
    if not result.fights:
        text(say(describe_fight_count(result)), "card")
        return
    danger_verdict(say, result, describe_fight_count(result))
    endings: list[tuple[Localizable, Share]] = [
        *((_("Win for {side}", side=scenario.world.sides[s]), n) for s, n in result.wins.items()),
        (_("Nobody is left"), result.share(result.draws)),
        (_("Unfinished"), result.share(result.unfinished)),
    ]
    with box("lab-charts"):
        results.table(
            say,
            _("How it ends"),
            ("", in_context("odds", "Chance"), _("95 % interval")),
            (
                (name, Percent(share.chance), results.span(Percent(share.low), Percent(share.high)))
                for name, share in endings
            ),
        )
        if result.turns:
            turns = {turn: Share(n, result.fights).chance for turn, n in result.turns.items()}
            title = _("How long it takes")
            charts.plot(say, title, in_context("lab", "Turns"), [(title, turns)])
        headings, columns = zip(*reports.fate_columns(result), strict=True)
        figures = (fate.figure for fate in result.figure_results)
        results.table(say, _("Who falls"), ("", *headings), zip(figures, *columns, strict=True))
        replay_buttons(session, result, _("Watch a fight"))
    basis_lines = reports.describe_bots(scenario), reports.describe_rules(scenario)
    results.simulation_basis(say, scenario.world.tables, *basis_lines)
    results.downloads(
        say,
        "simulation",
        partial(reports.simulation_data, result, say),
        partial(reports.simulation_rows, result),
    )


def replay_buttons(session: PageSession, result: Simulation, title: Localizable) -> None:
    say, sides = session.say, result.scenario.world.sides
    watch = partial(open_replay, session, result.scenario, result.seed)

    def watch_typed() -> None:
        if not 1 <= number() <= result.fights:
            raise Refusal("fight-number", "Choose a fight from 1 to {most}.", most=result.fights)
        watch(number())

    with card("stack"):
        heading(say(title), 3)
        with box("cluster"):
            for side, first in result.first_wins.items():
                button(say(_("Win for {side}", side=sides[side])), partial(watch, first))
            if result.first_unfinished:
                button(say(_("Unfinished")), partial(watch, result.first_unfinished))
        with box("spread"):
            with box("grow"):
                number = fields.whole(say, _("Fight number"), 1)
            label = in_context("replay", "Watch")
            button(say(label), partial(session.attempt, watch_typed)).default()
