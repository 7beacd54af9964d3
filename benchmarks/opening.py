"""Opening a campaign of 100,000 events, and an undo in it."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.battles import fought, opened, write_history
from benchmarks.fights import Row
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.engine.codec import Codec
from tischrunde.rulesets.kerr.ruleset import RULES

UNDOS = 50


def open_and_undo(path: Path) -> tuple[float, float]:
    """Seconds by the clock for the opening, and for the slowest of several undos in a row."""
    Codec(RULES)  # Imports the rules' modules, which is no part of the opening.
    began = perf_counter()
    campaign = opened(path)
    opening, undos = perf_counter() - began, []
    with closing(campaign.store):
        for _ in range(UNDOS):
            began = perf_counter()
            campaign.undo(campaign.seats.game_master.id)
            undos.append(perf_counter() - began)
    return opening, max(undos)


def measure() -> list[Row]:
    """In a fresh process, and as far from the last snapshot as a campaign gets."""
    with TemporaryDirectory() as data:
        path = Path(data) / f"battle{SUFFIX}"
        events = write_history(path, fought(), 100_000, lined_up=False)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            opening, undo = fresh.submit(open_and_undo, path).result()
    return [
        (f"Opening a campaign of {events:,} events", f"{opening:.2f} s", "under 1 s", opening < 1),
        (
            f"The slowest of {UNDOS} undos in it",
            f"{undo * 1000:.0f} ms",
            "under 200 ms",
            undo < 0.2,
        ),
    ]
