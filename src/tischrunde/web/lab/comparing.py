"""One scene under two sets of rules."""

from dataclasses import dataclass
from functools import partial

from nicegui.elements.upload_files import FileUpload

from tischrunde.lab import reports
from tischrunde.lab.comparison import Comparison, compare
from tischrunde.lab.intervals import Difference, Share
from tischrunde.rulebook import BaseTables, parse_toml, with_house_rules
from tischrunde.rulebook.files import MOST_BYTES
from tischrunde.web.kit import FilePicker, box, button, text, toast
from tischrunde.web.lab import charts, results
from tischrunde.web.lab.fights import Series, ask_series, extent, replays
from tischrunde.web.lab.job import PROCESSES, Bench, Job
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Language, Percent, Wordable, _, in_context

BUILT_IN = _("the built-in rules")
CAMPAIGN = _("this campaign's rules")


@dataclass(frozen=True)
class Variant:
    """Of the two that are compared, A is the starting point and B the change."""

    name: Wordable
    tables: BaseTables


def comparing_part(sitting: Sitting, bench: Bench) -> None:
    say, ruleset = sitting.say, sitting.ruleset
    uploaded: Variant | None = None

    def variants() -> tuple[Variant, Variant]:
        ours = Variant(CAMPAIGN, sitting.view.tables)
        return (ours, uploaded) if uploaded else (Variant(BUILT_IN, ruleset.load_tables()), ours)

    def use(file: Variant | None) -> None:
        nonlocal uploaded
        uploaded = file
        chosen.set_text(say(_legend(*variants())))

    def load(data: bytes, source: str) -> None:
        document = parse_toml(data, source)
        use(Variant(source, with_house_rules(ruleset.load_tables(), document, source, ruleset.id)))

    async def receive(file: FileUpload) -> None:
        sitting.attempt(partial(load, await file.read(), file.name))

    def too_large() -> None:
        toast(say(_("That file is larger than 1 MB. Choose a house-rules file (.toml).")), bad=True)

    def begin() -> None:
        run_comparison(sitting, bench, series(), *variants())

    chosen = text("")
    use(None)
    picker = FilePicker(receive, MOST_BYTES, too_large)
    with box("cluster"):
        picker.button(say(_("House-rules file …")))
        button(say(_("Built-in rules")), partial(use, None))
    series = ask_series(sitting)
    button(say(_("Compare")), partial(sitting.attempt, begin), "primary").default()
    with bench.root:
        text(say(_("Bots play the same fights under both sets of rules, with the same seeds.")))


def run_comparison(
    sitting: Sitting, bench: Bench, series: Series, first: Variant, second: Variant
) -> None:
    scenario, fights, seed = series
    a, b = scenario.under(first.tables), scenario.under(second.tables)

    def work(job: Job) -> Comparison:
        return compare(
            a,
            b,
            fights,
            seed,
            PROCESSES,
            progress=lambda so_far: job.report(so_far.a.fights, fights),
            cancel=job.cancel,
            apart=True,
        )

    bench.run(work, partial(_draw, sitting, _legend(first, second)))


def _legend(a: Variant, b: Variant) -> Wordable:
    return Joined((Joined(("A", a.name), ": "), Joined(("B", b.name), ": ")), " · ")


def _draw(sitting: Sitting, legend: Wordable, result: Comparison) -> None:
    say, a, b = sitting.say, result.a, result.b
    if not a.fights:
        text(say(extent(a)), "card")
        return
    title = _("The rules make a difference")
    if result.within_noise:
        title = _("No clear difference in who wins")
    caveats = reports.caveats(a.scenario, b.scenario)
    results.verdict(say, title, legend, reports.conclusion(result), *caveats, extent(a))
    rows: list[tuple[Wordable, ...]] = [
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
        falls = [(n, {f.figure.name: f.falls.chance for f in r.fates}) for n, r in both]
        charts.plot(say, _("Who falls"), "", falls)
        spread = [(n, {t: Share(c, r.fights).chance for t, c in r.turns.items()}) for n, r in both]
        charts.plot(say, _("How long it takes"), turns, spread)
        for name, variant in both:
            replays(sitting, variant, Joined((name, _("Watch a fight")), ": "))
    told = reports.variants_told(a.scenario, b.scenario)
    results.basis(say, a.scenario.tables, reports.bots_told(a.scenario), *told)
    results.downloads(
        say,
        "comparison",
        partial(reports.comparison_data, result, say),
        partial(reports.comparison_rows, result),
    )


def _change(say: Language, difference: Difference, scale: int = 1) -> tuple[Wordable, Wordable]:
    def signed(value: float) -> str:
        return say.number(scale * value, "+0.0;-0.0")

    return signed(difference.change), results.span(signed(difference.low), signed(difference.high))
