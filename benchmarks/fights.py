"""Whole fights of the shipped examples: on one core against the first release, and on two."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.release import FOLDER, RELEASE, released_python
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate

PROJECT = Path(__file__).parents[1]
EXAMPLES = PROJECT / "examples"
ROUNDS, FIGHTS_A_ROUND = 100, 10
Row = tuple[str, str, str, bool]


def rates_beside_release(example: str, rounds: int = ROUNDS) -> tuple[float, float]:
    """Fights a second, today and in the release. They take turns, so both meet the same machine."""
    versions = (sys.executable, PROJECT), (released_python(), FOLDER)
    seconds = [0.0, 0.0]
    with ExitStack() as stack:
        players = [stack.enter_context(_player(*version, example)) for version in versions]
        for seed in range(1, rounds + 1):
            for index, player in enumerate(players):
                seconds[index] += _play_round(player, seed)
    today, released = (rounds * FIGHTS_A_ROUND / each for each in seconds)
    return today, released


def _player(python: str | Path, project: Path, example: str) -> subprocess.Popen[str]:
    arguments = [str(project / "examples" / example), str(FIGHTS_A_ROUND)]
    command = [python, "-m", "benchmarks.fight_rounds", *arguments]
    pipe = subprocess.PIPE
    player = subprocess.Popen(command, cwd=PROJECT, stdin=pipe, stdout=pipe, text=True)
    assert player.stdout and player.stdout.readline()
    return player


def _play_round(player: subprocess.Popen[str], seed: int) -> float:
    assert player.stdin and player.stdout
    print(seed, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def rate(scenario: Scenario, fights: int, jobs: int) -> float:
    """By the clock, with the start of the workers."""
    began = time.perf_counter()
    simulate(scenario, fights, jobs=jobs)
    return fights / (time.perf_counter() - began)


def against_release(example: str, least: float, rounds: int = ROUNDS) -> Row:
    today, released = rates_beside_release(example, rounds)
    measured = f"{today:.0f} fights/s, {today / released:.2f} × {RELEASE}'s {released:.0f}"
    return f"examples/{example}, one core", measured, f"{least:g} ×", today >= least * released


def measure() -> list[Row]:
    swords = read_scenario(EXAMPLES / "swords.toml")
    one, two = rate(swords, 1000, 1), rate(swords, 4000, 2)
    measured = f"{two:.0f} fights/s, {two / one:.2f} × one core"
    return [
        against_release("swords.toml", 1.5),
        against_release("ruins.toml", 1, rounds=30),
        ("examples/swords.toml, two cores", measured, "1.7 ×", two >= 1.7 * one),
    ]
