"""The peak memory of a simulation does not grow with the number of fights."""

import resource
import sys
from dataclasses import replace

from benchmarks.fights import Row, swords_only
from tischrunde.engine import evolve
from tischrunde.hexes import Hex
from tischrunde.lab.simulation import simulate


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def measure() -> list[Row]:
    """One against one from the next hex, so that 100,000 fights take minutes and not an hour."""
    scenario = swords_only()
    first, *_others, last = scenario.world.on_map
    pair = {f.id: evolve(f, at=Hex(n, 0), health=4) for n, f in enumerate((first, last))}
    scenario = replace(scenario, world=scenario.world.but(figures=pair))
    simulate(scenario, 1000, jobs=1)
    few = peak_megabytes()
    simulate(scenario, 100_000, jobs=1)
    many = peak_megabytes()
    return [
        (
            "Peak memory, 1,000 and 100,000 fights",
            f"{few:.0f} and {many:.0f} MB",
            "flat",
            many < 1.1 * few,
        )
    ]
