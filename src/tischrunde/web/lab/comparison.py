"""Comparing one scene under two sets of rules."""

from dataclasses import dataclass
from functools import partial

from nicegui.elements.upload_files import FileUpload

from tischrunde.i18n import Joined, Language, Localizable, Percent, _, in_context
from tischrunde.lab.fights import reports
from tischrunde.lab.fights.comparison import Comparison, compare
from tischrunde.lab.fights.intervals import Difference, Share
from tischrunde.rulebook import BaseTables, parse_toml, with_house_rules
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.web.kit import FilePicker, box, button, text, toast
from tischrunde.web.lab import charts, results
from tischrunde.web.lab.fights import (
    Series,
    describe_fight_count,
    draw_estimate,
    replay_buttons,
    series_fields,
)
from tischrunde.web.lab.job import PROCESSES, Job, JobPanel
from tischrunde.web.session import PageSession

BUILT_IN = _("the built-in rules")
CAMPAIGN = _("this campaign's rules")


@dataclass(frozen=True)
class Variant:
    """Named tables to compare. A is the starting point and B the change."""

    name: Localizable
    tables: BaseTables


def comparing_part(session: PageSession, job_panel: JobPanel) -> None:
    say, ruleset = session.say, session.ruleset
    uploaded: Variant | None = None

    def variants() -> tuple[Variant, Variant]:
        ours = Variant(CAMPAIGN, session.view.tables)
        return (ours, uploaded) if uploaded else (Variant(BUILT_IN, ruleset.load_tables()), ours)

    def use(file: Variant | None) -> None:
        nonlocal uploaded
        uploaded = file
        chosen.set_text(say(_legend(*variants())))

    def load(data: bytes, source: str) -> None:
        document = parse_toml(data, source)
        use(Variant(source, with_house_rules(ruleset.load_tables(), document, source, ruleset.id)))

    async def receive(file: FileUpload) -> None:
        session.attempt(partial(load, await file.read(), file.name))

    def too_large() -> None:
        toast(say(_("That file is larger than 1 MB. Choose a house-rules file (.toml).")), bad=True)

    def begin() -> None:
        run_comparison(session, job_panel, series(), *variants())

    chosen = text("")
    use(None)
    picker = FilePicker(receive, MAX_FILE_BYTES, too_large)
    with box("cluster"):
        picker.button(say(_("House-rules file …")))
        button(say(_("Built-in rules")), partial(use, None))
    series = series_fields(session)
    button(say(_("Compare")), partial(session.attempt, begin), "primary").default()
    with job_panel.root:
        text(say(_("Bots play the same fights under both sets of rules, with the same seeds.")))


def run_comparison(
    session: PageSession, job_panel: JobPanel, series: Series, first: Variant, second: Variant
) -> None:
    scenario, goal, seed = series
    a, b = scenario.under(first.tables), scenario.under(second.tables)

    def work(job: Job) -> Comparison:
        return compare(
            a,
            b,
            goal.fights,
            seed,
            PROCESSES,
            within=goal.within,
            progress=lambda so_far: job.report(so_far.a.fights, so_far.a.wanted, so_far),
            cancel=job.cancel,
            in_subprocess=True,
        )

    job_panel.run(
        work, partial(_draw, session, _legend(first, second)), partial(draw_estimate, session.say)
    )


def _legend(a: Variant, b: Variant) -> Localizable:
    return Joined((Joined(("A", a.name), ": "), Joined(("B", b.name), ": ")), " · ")


def _draw(session: PageSession, legend: Localizable, result: Comparison) -> None:
    say, a, b = session.say, result.a, result.b
    if not a.fights:
        text(say(describe_fight_count(a)), "card")
        return
    title = _("The rules make a difference")
    if result.within_noise:
        title = _("No clear difference in who wins")
    caveats = reports.caveats(a.scenario, b.scenario)
    results.verdict(
        say, title, legend, reports.conclusion(result), *caveats, describe_fight_count(result)
    )
    rows: list[tuple[Localizable, ...]] = [
        (
            _("Win for {side}", side=a.scenario.world.sides[side]),
            Percent(a.wins[side].chance),
            Percent(b.wins[side].chance),
            *_change(say, difference, 100),
        )
        for side, difference in result.wins.items()
    ]
    turns = in_context("lab", "Turns")
    if a.mean_turns and b.mean_turns:
        means = round(a.mean_turns, 1), round(b.mean_turns, 1)
        rows.append((turns, *means, *_change(say, result.turns)))
    unfinished = (Percent(Share(r.unfinished, r.fights).chance) for r in (a, b))
    rows.append((_("Unfinished"), *unfinished, "", ""))
    headings = "", "A", "B", _("B − A, in points"), _("95 % interval")
    results.table(say, _("How it ends"), headings, rows)
    with box("lab-charts"):
        both = ("A", a), ("B", b)
        falls = [(n, {f.figure.name: f.falls.chance for f in r.figure_results}) for n, r in both]
        charts.plot(say, _("Who falls"), "", falls)
        spread = [(n, {t: Share(c, r.fights).chance for t, c in r.turns.items()}) for n, r in both]
        charts.plot(say, _("How long it takes"), turns, spread)
        for name, variant in both:
            replay_buttons(session, variant, Joined((name, _("Watch a fight")), ": "))
    basis_lines = reports.describe_variants(a.scenario, b.scenario)
    results.simulation_basis(
        say, a.scenario.tables, reports.describe_bots(a.scenario), *basis_lines
    )
    results.downloads(
        say,
        "comparison",
        partial(reports.comparison_data, result, say),
        partial(reports.comparison_rows, result),
    )


def _change(
    say: Language, difference: Difference, scale: int = 1
) -> tuple[Localizable, Localizable]:
    change, low, high = reports.signed_difference(say, difference, scale)
    return change, results.span(low, high)
