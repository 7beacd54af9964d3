"""Whole fights on the map, four against four, on one core and on two."""

import time
from dataclasses import replace
from pathlib import Path

from tischrunde.engine import evolve
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate

EXAMPLES = Path(__file__).parents[1] / "examples"
Row = tuple[str, str, str, bool]


def swords_only() -> Scenario:
    scenario = read_scenario(EXAMPLES / "swords.toml")
    bare = {key: evolve(f, armour=None, shield=None) for key, f in scenario.world.figures.items()}
    return replace(scenario, world=scenario.world.replace(figures=bare))


def rate(scenario: Scenario, fights: int, jobs: int) -> float:
    """By the clock, with the start of the workers."""
    began = time.perf_counter()
    simulate(scenario, fights, jobs=jobs)
    return fights / (time.perf_counter() - began)


def measure() -> list[Row]:
    plain = swords_only()
    one, two = rate(plain, 1000, 1), rate(plain, 4000, 2)
    armoured = rate(read_scenario(EXAMPLES / "swords.toml"), 400, 1)
    return [
        ("4 against 4 with swords, one core", f"{one:.0f} fights/s", "100 fights/s", one >= 100),
        (
            "The same on two cores",
            f"{two:.0f} fights/s, {two / one:.2f} ×",
            "1.7 ×",
            two >= 1.7 * one,
        ),
        ("With leather and shields, one core", f"{armoured:.0f} fights/s", "none", True),
    ]
