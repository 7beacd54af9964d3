"""A sweep in sentences, as a table, as JSON data and as CSV rows."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from math import floor, log10
from typing import Any

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Language, Localizable, Percent, _
from tischrunde.lab.fights import reports
from tischrunde.lab.fights.simulation import Simulation
from tischrunde.lab.sweeps.evenness import EVEN, Crossing
from tischrunde.lab.sweeps.sweep import Sweep
from tischrunde.lab.sweeps.variable import Value, Variable
from tischrunde.rulebook.spreadsheets.grid import Cell

NOTABLY_UNDECIDED = 0.05


def headline(result: Sweep) -> Localizable:
    evenness = result.evenness
    if result.complete and not result.matters:
        return _("This number changed nothing")
    if evenness.verdict == "once":
        estimate = _rounded(evenness.crossings[0])
        if result.variable.is_bonus:
            return _("Even at a bonus of about {value}", value=estimate)
        return _("Even at about {value}", value=estimate)
    if evenness.verdict == "several":
        return _("The fight tips more than once")
    return _("No clear even point") if evenness.unclear else _("Never even in this range")


def findings(result: Sweep) -> list[Localizable]:
    """What stands behind the headline, and what may mislead."""
    scenarios = [point.scenario for point in result.points.values()]
    first, last = scenarios[0], scenarios[-1]
    lines = [*_about_evenness(result), _about_undecided(result), reports.describe_left_out(first)]
    if first.tables != last.tables and (names := reports.keeping_own_values(first, last)):
        lines.append(_("The change does not reach values of their own for: {names}.", names=names))
    return [line for line in lines if line is not None]


def _about_evenness(result: Sweep) -> list[Localizable]:
    evenness, written, curve = result.evenness, result.variable.written, result.curve
    side = result.variable.scenario.party_name
    lines: list[Localizable] = []
    if result.complete and not result.matters:
        return [_("Every fight ended the same at all values.")]
    for crossing in evenness.crossings:
        between = _(
            "With 95% certainty it tips between {low} and {high}.",
            low=written(crossing.low),
            high=written(crossing.high),
        )
        inside = [value for value in curve if crossing.low <= value <= crossing.high]
        lines.append(Joined((between, _closest(result, inside)), " "))
    if not evenness.crossings and (played := [v for v in evenness.unclear if curve[v].of]):
        lines.append(_closest(result, played))
    if evenness.unclear:
        lines += _about_unclear(result)
    elif not evenness.crossings and next(iter(curve.values())).chance > EVEN:
        lines.append(_("“{side}” wins more than half of the fights at every value.", side=side))
    elif not evenness.crossings:
        lines.append(_("“{side}” wins less than half of the fights at every value.", side=side))
    return lines


def _about_unclear(result: Sweep) -> Iterator[Localizable]:
    """Tells the values whose own interval holds one half from those that only lack fights."""
    curve, unclear = result.curve, result.evenness.unclear

    def listed(values: Sequence[Value]) -> Localizable:
        return Joined(map(result.variable.written, values), " · ")

    near = [value for value in unclear if curve[value].low <= EVEN <= curve[value].high]
    if near:
        yield _("The fight may be even at: {values}.", values=listed(near))
    if leaning := [value for value in unclear if value not in near]:
        yield _(
            "A verdict on the whole curve is stricter than each value's interval, and so it leaves "
            "open: {values}.",
            values=listed(leaning),
        )
    if min(curve) in near or max(curve) in near:
        yield _("More fights or a wider range may settle that.")
    else:
        yield _("More fights may settle that.")


def _closest(result: Sweep, values: Sequence[Value]) -> Localizable:
    curve = result.curve
    value = min(values, key=lambda value: abs(curve[value].chance - EVEN))
    return _(
        "Closest to even is {value}, where “{side}” wins {chance}.",
        value=result.variable.written(value),
        side=result.variable.scenario.party_name,
        chance=Percent(curve[value].chance),
    )


def _about_undecided(result: Sweep) -> Localizable | None:
    value = max(result.points, key=lambda value: _undecided(result.points[value]))
    if (share := _undecided(result.points[value])) < NOTABLY_UNDECIDED:
        return None
    return _(
        "At {value} there was no winner in {chance} of the fights. The curve counts those as "
        "not won.",
        value=result.variable.written(value),
        chance=Percent(share),
    )


def _undecided(point: Simulation) -> float:
    return point.share(point.draws + point.unfinished).chance


def _rounded(crossing: Crossing) -> float:
    """To about a tenth of the stretch in which it lies, and to one decimal at least."""
    return round(crossing.estimate, max(1, 1 - floor(log10(crossing.high - crossing.low)))) or 0


def describe_extent(result: Sweep) -> Localizable:
    if not result.complete:
        return reports.describe_stop(result.fights, result.wanted, result.goal.within)
    return _("Fights: {count} · seed {seed}", count=result.fights, seed=str(result.seed))


def describe_estimate(result: Sweep) -> Localizable:
    """The headline of a sweep that is still being played."""
    return _("So far: {finding}", finding=headline(result))


def curve_table(result: Sweep) -> tuple[list[Localizable], list[list[Localizable]]]:
    """The headings, and a row for each value."""
    variable = result.variable
    wins = _("{side} wins", side=variable.scenario.party_name)
    rows: list[list[Localizable]] = [
        [
            variable.written(value),
            Percent(share.chance) if share.of else "–",
            Joined((Percent(share.low), Percent(share.high)), " – "),
            share.of,
        ]
        for value, share in result.curve.items()
    ]
    return [variable.label, wins, _("95% interval"), _("Fights")], rows


def sweep_data(result: Sweep, language: Language) -> dict[str, Any]:
    scenario, evenness = result.variable.scenario, result.evenness
    return {
        **variable_data(result.variable, language),
        "side": reports.side_keys(scenario)[scenario.party],
        "fights": result.fights,
        "complete": result.complete,
        "within": result.goal.within,
        "points": [
            {
                "value": value,
                **reports.share_data(point.party_wins),
                **reports.endings_data(point),
                "mean_turns": point.mean_turns,
            }
            for value, point in result.points.items()
        ],
        "verdict": evenness.verdict,
        "even": [{"value": c.estimate, "low": c.low, "high": c.high} for c in evenness.crossings],
        "unclear": list(evenness.unclear),
        "matters": result.matters,
        **reports.basis_data(scenario, result.seed, language),
    }


def variable_data(variable: Variable, language: Language) -> dict[str, Any]:
    present = variable.present
    return {
        "number": variable.path,
        "label": language(variable.title),
        "present": present.bonus if isinstance(present, Dice) else present,
        "dice": str(present.bare) if isinstance(present, Dice) else None,
    }


def sweep_rows(result: Sweep) -> list[list[Cell]]:
    """The table of a simulation with the value in front. The curve and its reading come first."""
    scenario, evenness = result.variable.scenario, result.evenness
    side, path = scenario.party_name, result.variable.path
    rows: list[list[Cell]] = [["at", *reports.HEADINGS]]
    rows += [[at, *reports.counted_row("curve", side, path, s)] for at, s in result.curve.items()]
    rows.append([None, "verdict", side, path, None, evenness.verdict, None, None])
    for crossing in evenness.crossings:
        rows.append([None, "even", side, path, None, *astuple(crossing)])
    for at in evenness.unclear:
        rows.append([at, "unclear", side, path, None, None, None, None])
    for at, point in result.points.items():
        rows += [[at, *row] for row in reports.measured_rows(point)]
    return rows + [[None, *row] for row in reports.basis_rows(scenario, result.seed)]
