"""Simulations and comparisons as JSON data, as CSV rows and in a sentence."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

from tischrunde.engine import Figure, FigureId, SideId
from tischrunde.i18n import Joined, Language, Localizable, Percent, _, in_context
from tischrunde.lab.basis import describe_difference, describe_house_rules
from tischrunde.lab.fights.comparison import Comparison
from tischrunde.lab.fights.intervals import Difference, Share
from tischrunde.lab.fights.scenario import MAX_LISTED_NAMES, Scenario
from tischrunde.lab.fights.simulation import Simulation
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.rulebook.spreadsheets.grid import Cell
from tischrunde.rulebook.tables.changes import summarize_changes
from tischrunde.version import VERSION


def rulings_of(tables: BaseTables) -> dict[str, Any]:
    """The switches that are our rulings and that no house rule has changed, by their paths."""
    ours = _values(tables, Layer.RULING)
    return {path: value for path, value in ours.items() if path.startswith("rulings.")}


def house_rules_of(tables: BaseTables) -> dict[str, Any]:
    """The values that house rules have set, by their paths. Articles bear on no fight."""
    values = _values(tables, Layer.HOUSE)
    return {path: value for path, value in values.items() if not path.startswith("articles.")}


def _values(tables: BaseTables, layer: Layer) -> dict[str, Any]:
    whole, found = tables.model_dump(mode="json", exclude={"origins"}), {}
    for path in (path for path, origin in tables.origins.items() if origin.layer is layer):
        value: Any = whole
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        found[path] = value
    return found


def describe_extent(result: Simulation | Comparison) -> Localizable:
    """How many fights a result rests on."""
    series = result if isinstance(result, Simulation) else result.a
    count, seed = series.fights, str(series.seed)
    if series.within is None:
        return _("Fights: {count} · seed {seed}", count=count, seed=seed)
    return _(
        "Fights: {count}, enough for ±{points} points · seed {seed}",
        count=count,
        points=round(100 * result.margin, 1),
        seed=seed,
    )


def describe_estimate(result: Simulation | Comparison) -> Localizable:
    """The main figure of a series that is still being played."""
    if isinstance(result, Simulation):
        wins = result.party_wins
        return _(
            "So far “{side}” wins {chance} ({low} to {high}).",
            side=result.scenario.party_name,
            chance=Percent(wins.chance),
            low=Percent(wins.low),
            high=Percent(wins.high),
        )
    difference = result.wins[result.a.scenario.party]
    return _(
        "So far B changes the wins of “{side}” by {change} points ({low} to {high}).",
        side=result.a.scenario.party_name,
        change=round(100 * difference.change),
        low=round(100 * difference.low),
        high=round(100 * difference.high),
    )


def signed_difference(language: Language, difference: Difference, scale: int) -> list[str]:
    """The change and its interval's ends. A tiny one gets a second decimal, to keep its sign."""
    values = (scale * value for value in (difference.change, difference.low, difference.high))
    return [
        language.number(value or 0, "+0.00;-0.00" if 0 < abs(value) < 0.05 else "+0.0;-0.0")
        for value in values
    ]


def describe_bots(scenario: Scenario) -> Localizable:
    def playing(side: SideId) -> Localizable:
        morale = scenario.morale.get(side)
        how = Joined((scenario.tempers[side], morale and _("morale {morale}", morale=morale)))
        return Joined((scenario.world.sides[side], how), ": ")

    fearless = _fearless(scenario)
    exempt = _("fearless: {names}", names=_names(fearless)) if fearless else None
    return _("Bots · {bots}", bots=Joined((*map(playing, scenario.tempers), exempt), " · "))


def describe_morale(scenario: Scenario) -> Localizable | None:
    if not scenario.morale:
        return None
    return _(
        "A side that gives up loses. Morale is on for: {sides}.",
        sides=Joined(scenario.world.sides[side] for side in scenario.morale),
    )


def _fearless(scenario: Scenario) -> list[Figure]:
    return [figure for figure in scenario.fighters if figure.id in scenario.fearless]


def fate_columns(result: Simulation) -> list[tuple[Localizable, list[Percent]]]:
    """The heading and each figure's chance, for falling and for whatever else has happened."""
    fates = result.figure_results
    columns = [
        (in_context("fate", "Falls"), [fate.falls for fate in fates]),
        (in_context("fate", "Dies"), [fate.dies for fate in fates]),
        (in_context("fate", "Gives up"), [fate.gives_up for fate in fates]),
    ]
    return [
        (heading, [Percent(share.chance) for share in shares])
        for number, (heading, shares) in enumerate(columns)
        if number == 0 or any(share.count for share in shares)
    ]


def describe_rules(scenario: Scenario) -> Localizable:
    tables = scenario.tables
    return _(
        "{rules} with the {count} rulings of Tischrunde {version} · {house_rules}",
        rules=scenario.ruleset.name,
        count=len(rulings_of(tables)),
        version=VERSION,
        house_rules=describe_house_rules(tables),
    )


def describe_variants(a: Scenario, b: Scenario) -> tuple[Localizable, Localizable]:
    return Joined(("A", describe_rules(a)), ": "), describe_difference(a.tables, b.tables)


def describe_left_out(scenario: Scenario) -> Localizable | None:
    if not scenario.left_out:
        return None
    return _(
        "Left out, because walls keep them from the fight: {names}.",
        names=_names(scenario.left_out),
    )


def caveats(a: Scenario, b: Scenario) -> list[Localizable]:
    """Why a comparison may show less of a difference than its rules suggest."""
    found = [describe_left_out(a)]
    if a.tables != a.world.tables or b.tables != b.world.tables:
        found.append(_("A row that only A or B has works under both, for those who have it."))
    if names := keeping_own_values(a, b):
        found.append(_("Values of their own hold under both for: {names}.", names=names))
    return [line for line in found if line is not None]


def keeping_own_values(a: Scenario, b: Scenario) -> Localizable | None:
    """The names of those whose own values hide a difference between the rules."""
    fixed = [figure for figure in a.fighters if _overrides_difference(a, b, figure.id)]
    return _names(fixed) if fixed else None


def _overrides_difference(a: Scenario, b: Scenario, figure: FigureId) -> bool:
    """Whether the rules differ in a value that the figure has the same under both."""
    one, other = a.world.figures[figure], b.world.figures[figure]
    first, second = (a.ruleset.template(s.world.tables, one) for s in (a, b))
    names = (f.name for f in fields(one) if f.name not in ("name", "health", "shield_slung"))
    differing = (name for name in names if getattr(first, name) != getattr(second, name))
    return any(getattr(one, name) == getattr(other, name) for name in differing)


def _names(figures: Sequence[Figure]) -> Localizable:
    return summarize_changes(figures[:MAX_LISTED_NAMES], len(figures))


def conclusion(comparison: Comparison) -> Localizable:
    turns = comparison.turns
    longer = (
        _("Fights are longer under B.") if turns.change > 0 else _("Fights are shorter under B.")
    )
    return Joined((_who_wins(comparison), None if turns.within_noise else longer), " ")


def describe_stop(count: int, wanted: int, within: float | None) -> Localizable:
    """How far a series had come when it was cancelled."""
    if within is None:
        return _("Stopped after {count} of {wanted} fights.", count=count, wanted=wanted)
    return _("Stopped after {count} fights, before the result was precise enough.", count=count)


def _who_wins(comparison: Comparison) -> Localizable:
    if comparison.a.fights and not comparison.differing:
        return _("Every fight ended the same under both. The difference is within noise.")
    if comparison.within_noise:
        return _(
            "The difference in wins is within noise. More fights may show a smaller effect, "
            "if there is one."
        )
    clear = {side: d.change for side, d in comparison.wins.items() if not d.within_noise}
    side = max(clear, key=clear.__getitem__)
    name = comparison.a.scenario.world.sides[side]
    if clear[side] > 0:
        return _("The difference is more than noise: “{side}” wins more often under B.", side=name)
    return _("The difference is more than noise: “{side}” wins less often under B.", side=name)


def side_keys(scenario: Scenario) -> dict[SideId, str]:
    """The sides' names as JSON keys, which are the same in every language."""
    names = {side: scenario.world.sides[side].en for side in scenario.tempers}
    taken = list(names.values())
    return {s: name if taken.count(name) == 1 else f"{name} ({s})" for s, name in names.items()}


def simulation_data(result: Simulation, language: Language) -> dict[str, Any]:
    scenario = result.scenario
    keys = side_keys(scenario)
    return {
        **endings_data(result),
        "complete": result.complete,
        "within": result.within,
        "chances": {keys[side]: share_data(share) for side, share in result.wins.items()},
        "figures": [
            {
                "name": language(fate.figure),
                "side": keys[fate.figure.side],
                "falls": fate.falls.chance,
                "dies": fate.dies.chance,
                "gives_up": fate.gives_up.chance,
            }
            for fate in result.figure_results
        ],
        "turns": dict(result.turns),
        "mean_turns": result.mean_turns,
        **basis_data(scenario, result.seed, language),
    }


def endings_data(result: Simulation) -> dict[str, Any]:
    keys = side_keys(result.scenario)
    return {
        "fights": result.fights,
        "wins": {keys[side]: share.count for side, share in result.wins.items()},
        "draws": result.draws,
        "unfinished": result.unfinished,
    }


def basis_data(scenario: Scenario, seed: int, language: Language) -> dict[str, Any]:
    """What a result rests on."""
    keys = side_keys(scenario)
    return {
        "seed": seed,
        "rules": scenario.rules,
        "version": VERSION,
        "bots": {keys[side]: temper.value for side, temper in scenario.tempers.items()},
        "morale": {keys[side]: morale.value for side, morale in scenario.morale.items()},
        **({"fearless": list(map(language, _fearless(scenario)))} if scenario.fearless else {}),
        "rulings": rulings_of(scenario.tables),
        "house_rules": house_rules_of(scenario.tables),
        **({"left_out": list(map(language, scenario.left_out))} if scenario.left_out else {}),
    }


def comparison_data(result: Comparison, language: Language) -> dict[str, Any]:
    keys = side_keys(result.a.scenario)
    return {
        "fights": result.a.fights,
        "complete": result.a.complete,
        "within": result.a.within,
        "difference": {keys[side]: _difference_data(d) for side, d in result.wins.items()},
        "turns": _difference_data(result.turns),
        "within_noise": result.within_noise,
        "a": simulation_data(result.a, language),
        "b": simulation_data(result.b, language),
    }


def share_data(share: Share) -> dict[str, float]:
    return {"chance": share.chance, "low": share.low, "high": share.high}


def _difference_data(difference: Difference) -> Mapping[str, object]:
    return {**asdict(difference), "within_noise": difference.within_noise}


HEADINGS: tuple[Cell, ...] = ("measure", "side", "subject", "count", "value", "low", "high")


def simulation_rows(result: Simulation) -> list[list[Cell]]:
    """One table, headings first, that a spreadsheet can filter by its first column."""
    return [list(HEADINGS), *measured_rows(result), *basis_rows(result.scenario, result.seed)]


def counted_row(measure: str, side: Cell, subject: Cell, share: Share) -> list[Cell]:
    return [measure, side, subject, share.count, share.chance, share.low, share.high]


def measured_rows(result: Simulation) -> list[list[Cell]]:
    sides, fates = result.scenario.world.sides, result.figure_results
    may_give_up = (fate for fate in fates if fate.figure.side in result.scenario.morale)
    return [
        ["fights", None, None, result.fights, None, None, None],
        *(counted_row("wins", sides[side], None, share) for side, share in result.wins.items()),
        counted_row("draws", None, None, result.share(result.draws)),
        counted_row("unfinished", None, None, result.share(result.unfinished)),
        *(counted_row("falls", sides[f.figure.side], f.figure, f.falls) for f in fates),
        *(counted_row("dies", sides[f.figure.side], f.figure, f.dies) for f in fates),
        *(counted_row("gives_up", sides[f.figure.side], f.figure, f.gives_up) for f in may_give_up),
        *(counted_row("turns", None, turn, result.share(n)) for turn, n in result.turns.items()),
    ]


def basis_rows(scenario: Scenario, seed: int) -> list[list[Cell]]:
    sides, tables = scenario.world.sides, scenario.tables

    def stated(measure: str, side: Cell, subject: Cell, value: object) -> list[Cell]:
        plain = isinstance(value, str) or type(value) in (int, float)
        cell: Any = value if plain else json.dumps(value, ensure_ascii=False)
        return [measure, side, subject, None, cell, None, None]

    return [
        *(stated("left_out", sides[f.side], f, "") for f in scenario.left_out),
        stated("seed", None, None, seed),
        stated("rules", None, scenario.rules, f"Tischrunde {VERSION}"),
        *(stated("bot", sides[side], None, t.value) for side, t in scenario.tempers.items()),
        *(stated("morale", sides[side], None, m.value) for side, m in scenario.morale.items()),
        *(stated("fearless", sides[f.side], f, "") for f in _fearless(scenario)),
        *(stated("house_rule", None, *item) for item in house_rules_of(tables).items()),
        *(stated("ruling", None, *item) for item in rulings_of(tables).items()),
    ]


def comparison_rows(result: Comparison) -> list[list[Cell]]:
    sides = result.a.scenario.world.sides

    def changed(measure: str, side: Cell, d: Difference) -> list[Cell]:
        noise = "within_noise" if d.within_noise else "beyond_noise"
        return ["difference", measure, side, noise, None, d.change, d.low, d.high]

    return [
        ["variant", *HEADINGS],
        *(changed("wins", sides[side], difference) for side, difference in result.wins.items()),
        changed("mean_turns", None, result.turns),
        *(["a", *row] for row in simulation_rows(result.a)[1:]),
        *(["b", *row] for row in simulation_rows(result.b)[1:]),
    ]
