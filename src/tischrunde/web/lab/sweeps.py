"""Varying one number of a scene over a range, and the curve that comes of it."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import ui

from tischrunde.i18n import Language, Localizable, Refusal, _, in_context
from tischrunde.lab.fights.reports import describe_bots, describe_rules
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.sweeps import reports
from tischrunde.lab.sweeps.figures import COUNT
from tischrunde.lab.sweeps.finding import owners_in, variable_named
from tischrunde.lab.sweeps.sweep import Sweep, check_size, sweep
from tischrunde.lab.sweeps.variable import Value, Variable
from tischrunde.rulebook.files.numbers import number_for_input, parse_number
from tischrunde.web.kit import box, button, text
from tischrunde.web.lab import charts, fields, results
from tischrunde.web.lab.fights import series_fields
from tischrunde.web.lab.job import PROCESSES, Job, JobPanel
from tischrunde.web.session import PageSession


def sweep_part(session: PageSession, job_panel: JobPanel) -> None:
    say = session.say

    def begin() -> None:
        scenario, goal, seed = series()
        variable, values = number.read(scenario)
        check_size(values, goal)

        def work(job: Job) -> Sweep:
            return sweep(
                variable,
                values,
                goal,
                seed,
                PROCESSES,
                progress=lambda so_far: job.report(so_far.fights, so_far.wanted, so_far),
                cancel=job.cancel,
                in_subprocess=True,
            )

        job_panel.run(work, partial(_draw, say), partial(_draw_so_far, say))

    number = _NumberFields(say)
    series = series_fields(session, number.draw)
    button(say(_("Draw the curve")), partial(session.attempt, begin), "primary").default()
    with job_panel.root:
        text(say(_("Bots play the fight at each value of one number, to find where it is even.")))


class _NumberFields:
    """Whose number is varied, which one, and over what range."""

    def __init__(self, say: Language) -> None:
        self._say = say
        self._chosen: Callable[[], Variable] | None = None
        self._range: list[ui.input] = []

    def draw(self, read_scenario: Callable[[], Scenario]) -> None:
        """Fills the present container with what this scenario has to vary."""
        self._chosen = None
        try:
            owners = owners_in(read_scenario())
        except Refusal as refusal:
            if refusal.code != "nothing-chosen":
                text(self._say(refusal), "muted")
            return

        def show_numbers() -> None:
            with numbers.clear():
                self._draw_numbers(owners[owner()].variables())

        labels = dict(enumerate(one.label for one in owners))
        owner = fields.select(self._say, _("Figure or rule"), labels, 0, show_numbers, search=True)
        numbers = box("stack")
        show_numbers()

    def _draw_numbers(self, variables: Sequence[Variable]) -> None:
        say = self._say

        def suggest() -> None:
            variable = variables[chosen()]
            for field, value in zip(self._range, variable.usual_range(), strict=True):
                field.value = number_for_input(value, say)
            self._show_present(variable)

        labels = dict(enumerate(variable.label for variable in variables))
        # Most often wanted: how many there are of a group, and the damage of a weapon.
        likely = (n for n, one in enumerate(variables) if one.label == COUNT or one.is_bonus)
        start = next(likely, 0)
        chosen = fields.select(say, _("Number to vary"), labels, start, suggest, search=True)
        self._chosen = lambda: variables[chosen()]
        with box("spread"):
            ends: tuple[Localizable, ...] = (
                in_context("range", "From"),
                in_context("range", "To"),
                in_context("range", "Step"),
            )
            self._range = [ui.input(say(label)).classes("grow") for label in ends]
        self._present = text("", "muted")
        suggest()

    def _show_present(self, variable: Variable) -> None:
        present = "–" if variable.present is None else variable.present
        self._present.set_text(self._say(_("At present: {value}", value=present)))

    def read(self, scenario: Scenario) -> tuple[Variable, tuple[Value, ...]]:
        """The chosen number as this scenario has it, which may be newer than the fields."""
        if self._chosen is None:
            raise Refusal(
                "nothing-chosen", "Choose something for “{label}”.", label=_("Number to vary")
            )
        variable = variable_named(scenario, self._chosen().path)
        self._show_present(variable)
        ends = (parse_number(field.value or "", self._say) for field in self._range)
        return variable, variable.values(*ends)


def _draw_so_far(say: Language, so_far: Sweep) -> None:
    results.table(say, reports.describe_estimate(so_far), *reports.curve_table(so_far))


def _draw(say: Language, result: Sweep) -> None:
    variable, extent = result.variable, reports.describe_extent(result)
    scenario = variable.scenario
    if not result.fights:
        text(say(extent), "card")
        return
    results.verdict(
        say, reports.headline(result), variable.title, *reports.findings(result), extent
    )
    headings, rows = reports.curve_table(result)
    charts.curve_with_interval(
        say,
        _("How often “{side}” wins", side=scenario.party_name),
        variable.title,
        {float(value): share for value, share in result.curve.items() if share.of},
        [(c.estimate, float(c.low), float(c.high)) for c in result.evenness.crossings],
    )
    results.table(say, _("At each value"), headings, rows)
    results.simulation_basis(
        say, scenario.tables, describe_bots(scenario), describe_rules(scenario)
    )
    results.downloads(
        say, "sweep", partial(reports.sweep_data, result, say), partial(reports.sweep_rows, result)
    )
