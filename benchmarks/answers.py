"""How soon the lab has a first estimate, and how many fights it needs for ±5 points."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tischrunde.lab.fights.comparison import compare
from tischrunde.lab.fights.scenario_file import read_scenario, read_variants
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, simulate
from tischrunde.lab.fights.stopping import DEFAULT_WITHIN, MAX_FIGHTS

EXAMPLES = Path(__file__).parents[1] / "examples"
Row = tuple[str, str, str, bool]


def rows(name: str, play: Callable[..., Any]) -> list[Row]:
    """By the clock from the call, on one worker as in the browser of a machine with two cores."""
    times: list[float] = []
    began = time.perf_counter()
    play(
        MAX_FIGHTS,
        jobs=1,
        within=DEFAULT_WITHIN,
        in_subprocess=True,
        progress=lambda _so_far: times.append(time.perf_counter() - began),
    )
    fights = len(times)
    return [
        (f"{name}: first estimate", f"{times[0]:.2f} s", "1 s", times[0] <= 1),
        (
            f"{name}: until ±5 points",
            f"{fights} fights in {times[-1]:.1f} s",
            f"{DEFAULT_FIGHTS} fights",
            fights <= DEFAULT_FIGHTS,
        ),
    ]


def measure() -> list[Row]:
    swords, ambush = EXAMPLES / "swords.toml", EXAMPLES / "ambush.toml"
    variants = read_variants(swords, (), (EXAMPLES / "house-rules.toml",))
    return [
        *rows("swords.toml, an even fight", partial(simulate, read_scenario(swords))),
        *rows("ambush.toml, a one-sided fight", partial(simulate, read_scenario(ambush))),
        *rows("swords.toml with and without house rules", partial(compare, *variants)),
    ]
