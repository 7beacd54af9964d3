"""The `simulate` command."""

from argparse import Namespace
from collections import Counter

from tischrunde.cli.lab.options import CSV, SCENARIO, SERIES_OPTIONS, check_csv, goal_of
from tischrunde.cli.lab.progress import exit_status, fight_progress
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import bar, print_bars, print_json, print_lines, print_table
from tischrunde.cli.parser import Option
from tischrunde.engine import Line
from tischrunde.i18n import Joined, Language, Localizable, Percent, _, in_context
from tischrunde.lab.fights.fight import MAX_TURNS
from tischrunde.lab.fights.reports import (
    describe_bots,
    describe_estimate,
    describe_extent,
    describe_rules,
    fate_columns,
    side_keys,
    simulation_data,
    simulation_rows,
)
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import Simulation, replay, simulate
from tischrunde.lab.fights.stopping import MAX_FIGHTS
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (
    SCENARIO,
    *SERIES_OPTIONS,
    Option(
        "--replay",
        "K",
        _("Print the log of the fight with this number instead."),
        int,
        minimum=1,
        maximum=MAX_FIGHTS,
    ),
    CSV,
    *COMMON,
)
EXAMPLE = _("tischrunde simulate examples/swords.toml --fights 50")
MAX_BARS = 20


def command(args: Namespace) -> int:
    scenario = read_scenario(args.scenario, args.house_rules)
    language = language_of(args.lang, scenario.rules)
    check_csv(args.csv)
    if args.replay is not None:
        log = _replay(language, scenario, args.seed, args.replay, args.json)
        if args.csv:
            save_csv(args.csv, [["log"], *([line] for line in log)], language)
        return 0
    result, status = run_series(scenario, args, language)
    if args.csv:
        save_csv(args.csv, simulation_rows(result), language)
    return status


def run_series(scenario: Scenario, args: Namespace, language: Language) -> tuple[Simulation, int]:
    """Play the fights and print the result. It is returned with the exit status."""
    goal = goal_of(args, for_programs=bool(args.json or getattr(args, "csv", None)))
    with fight_progress(language) as (report, cancel):
        result = simulate(
            scenario,
            goal.fights,
            args.seed,
            args.jobs,
            within=goal.within,
            progress=lambda s: report(s.fights, s.wanted, describe_estimate(s)),
            cancel=cancel,
        )
    if args.json:
        print_json(simulation_data(result, language))
    elif result.fights:
        _print_result(language, result)
    return result, exit_status(language, result)


def _print_result(language: Language, result: Simulation) -> None:
    print_lines(language, describe_extent(result))
    print_lines(language, describe_bots(result.scenario), describe_rules(result.scenario))
    for section in (_print_wins, _print_figures, _print_turns):
        print_lines(language, "")
        section(language, result)


def _print_wins(language: Language, result: Simulation) -> None:
    sides = result.scenario.world.sides
    rows = [
        (
            sides[side],
            share.count,
            Percent(share.chance),
            Joined((Percent(share.low), Percent(share.high)), " – "),
            bar(share.chance / 2),
        )
        for side, share in result.wins.items()
    ]
    headings = _("Side"), in_context("count", "Wins"), _("Chance"), _("95% interval")
    print_table(language, rows, headings, right=(1, 2, 3))
    if result.draws:
        print_lines(language, _("Fights that left nobody standing: {count}", count=result.draws))
    if result.first_unfinished is None:
        print_lines(language, _("Unfinished fights: none"))
        return
    cut_off = _(
        "Unfinished after {turns} turns: {count}. See one with --replay {number}.",
        turns=MAX_TURNS,
        count=result.unfinished,
        number=str(result.first_unfinished),
    )
    print_lines(language, cut_off)


def _print_figures(language: Language, result: Simulation) -> None:
    sides = result.scenario.world.sides
    headings, columns = zip(*fate_columns(result), strict=True)
    rows = [
        (fate.figure, sides[fate.figure.side], *chances)
        for fate, *chances in zip(result.figure_results, *columns, strict=True)
    ]
    print_table(language, rows, (_("Figure"), _("Side"), *headings), right=(2, 3, 4))


def _print_turns(language: Language, result: Simulation) -> None:
    if result.mean_turns is None:
        return
    shortest, longest = min(result.turns), max(result.turns)
    width = (longest - shortest) // MAX_BARS + 1
    counts = Counter[int]()
    for turn, count in result.turns.items():
        counts[turn - (turn - shortest) % width] += count
    bars = [
        (start if width == 1 else f"{start}–{start + width - 1}", counts[start] / counts.total())
        for start in range(shortest, longest + 1, width)
    ]
    print_bars(language, bars, in_context("length", "Turns"), _("Chance"))
    print_lines(language, _("Turns on average: {mean}", mean=round(result.mean_turns, 1)))


def _replay(
    language: Language, scenario: Scenario, seed: int, number: int, as_json: bool
) -> list[str]:
    fight = replay(scenario, seed, number)
    outcome = fight.outcome
    lines = [
        (line, language(_line_text(line))) for moment in fight.moments for line in moment.lines
    ]
    log = [text for _line, text in lines if text]
    if as_json:
        winner = side_keys(scenario).get(outcome.winner or "")
        ending = {"winner": winner, "finished": outcome.finished, "turns": outcome.turns}
        print_json({"fight": number, "seed": seed, **ending, "log": log})
        return log
    print_lines(language, describe_bots(scenario), describe_rules(scenario))
    for line, text in lines:
        if text:
            print_lines(language, ("\n" if line.heading else "  " if line.title else "    ") + text)
    if not outcome.finished:
        print_lines(language, _("The fight was cut off after {turns} turns.", turns=MAX_TURNS))
    return log


def _line_text(line: Line) -> Localizable:
    faces = f"[{' '.join(map(str, line.throw.faces))}]" if line.throw and line.throw.faces else None
    return Joined((line.title, faces, line.text, line.verdict, line.detail), " · ")
