"""The playtest report of a campaign of 100,000 events."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.battles import fought, write_history
from benchmarks.fights import Row
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.playtest.evenings import read_campaign
from tischrunde.playtest.report import make_report


def measure() -> list[Row]:
    with TemporaryDirectory() as data:
        path = Path(data) / f"battle{SUFFIX}"
        events = write_history(path, fought(), 100_000, lined_up=False)
        began = process_time()
        uses = len(make_report(read_campaign(path)).evenings.uses)
        seconds = process_time() - began
    work = f"The playtest report of {events:,} events with {uses:,} uses"
    return [(work, f"{seconds:.0f} s", "under 60 s", seconds < 60)]
