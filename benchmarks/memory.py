"""The peak memory of a simulation does not grow with the number of fights."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import psutil

from benchmarks.fights import EXAMPLES, Row
from tischrunde.engine import evolve
from tischrunde.hexes import Hex
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate


def peak_megabytes(scenario: Scenario, fights: int) -> float:
    """Sampled, since not every system keeps a peak, and none for one stretch of a process."""
    process, peak = psutil.Process(), 0
    with ThreadPoolExecutor(1) as thread:
        simulation = thread.submit(simulate, scenario, fights, jobs=1)
        while wait([simulation], timeout=0.02).not_done:
            peak = max(peak, process.memory_info().rss)
    simulation.result()
    return max(peak, process.memory_info().rss) / 1e6


def measure() -> list[Row]:
    """One against one from the next hex, so that 100,000 fights take minutes and not an hour."""
    scenario = read_scenario(EXAMPLES / "swords.toml")
    first, *_others, last = scenario.world.on_map
    bare = (evolve(figure, armour=None, shield=None, health=4) for figure in (first, last))
    pair = {figure.id: evolve(figure, at=Hex(n, 0)) for n, figure in enumerate(bare)}
    scenario = replace(scenario, world=scenario.world.replace(figures=pair))
    few, many = peak_megabytes(scenario, 1000), peak_megabytes(scenario, 100_000)
    return [
        (
            "Peak memory, 1,000 and 100,000 fights",
            f"{few:.0f} and {many:.0f} MB",
            "flat",
            many < 1.1 * few,
        )
    ]
