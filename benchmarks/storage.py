"""Export, backup and search during play, and two years of backups, after 100 evenings."""

import random
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.battles import fought, founded, lineup, opened, write_history
from benchmarks.fights import Row
from tischrunde.campaign import Campaign
from tischrunde.campaign.chronicle.search import Search
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.storage import restore
from tischrunde.campaign.storage.archive import MEGABYTE, read_archive, write_archive
from tischrunde.campaign.storage.backups import MINUTES_BETWEEN, Backups
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.i18n import Language
from tischrunde.tabletop.free_rolls import RollDice

EVENINGS, EVENTS, PICTURES = 100, 65_000, 419
BACKUPS_IN_AN_EVENING = 4 * 60 // MINUTES_BETWEEN
SECONDS_BETWEEN_ROLLS = 0.5


def write_campaign(path: Path) -> None:
    """Pictures are a megabyte of noise each, which packs as badly as a JPEG."""
    write_history(path, fought(), EVENTS, lined_up=True)
    rng = random.Random(1)
    with closing((campaign := opened(path)).store):
        for number in range(PICTURES):
            noise = uploads.Upload(f"scene-{number:032x}", 1, rng.randbytes(MEGABYTE))
            uploads.save_picture(campaign, noise)


def roll_while(campaign: Campaign, busy: Callable[[], bool]) -> tuple[float, list[float]]:
    """Roll twice a second until the work is done. Gives its seconds, and those of each roll."""
    master, began, rolls = campaign.seats.game_master.id, time.perf_counter(), list[float]()
    while busy():
        if (now := time.perf_counter()) >= began + len(rolls) * SECONDS_BETWEEN_ROLLS:
            campaign.submit(master, RollDice(expression="3d6"))
            rolls.append(time.perf_counter() - now)
    return time.perf_counter() - began, rolls


def copy_during_play(work: str, campaign: Campaign, size: int, copy: Callable[[], None]) -> Row:
    """In a thread, as the server does it."""
    before = psutil.Process().io_counters().write_chars
    with ThreadPoolExecutor(1) as thread:
        copying = thread.submit(copy)

        def busy() -> bool:
            time.sleep(0.01)
            return not copying.done()

        seconds, rolls = roll_while(campaign, busy)
        copying.result()
    written = psutil.Process().io_counters().write_chars - before
    measured = (
        f"{written / MEGABYTE:.0f} MB written ({written / size:.2f} ×) in {seconds:.1f} s, "
        f"the slowest of {len(rolls)} rolls {max(rolls) * 1000:.0f} ms"
    )
    holds = written <= 1.1 * size and max(rolls) < SECONDS_BETWEEN_ROLLS
    return f"{work} of {size / MEGABYTE:.0f} MB in play", measured, "1.1 ×, 500 ms", holds


def search_during_play(campaign: Campaign) -> Row:
    """For a word that no entry has, advanced as the chronicle's page does it."""
    master = campaign.seats.game_master.id
    search = Search(campaign, master, "Einhorn", Language("de"))
    seconds, rolls = roll_while(campaign, partial(search.advance, 1))
    entries = sum(1 for _entry in campaign.chronicle(master))
    read = search.entries_read
    measured = f"{read:,} read ({read / entries:.3f} ×) in {seconds:.1f} s, {len(rolls)} rolls"
    holds = entries <= read <= 1.01 * entries
    return f"Searching {entries:,} entries in play", measured, "1.01 ×", holds


def grow(path: Path, finished: Path, share: float) -> None:
    """Give the campaign this share of the finished one's history and pictures."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("ATTACH ? AS finished", (str(finished),))
        for table in ("commits", "snapshots", "pictures"):
            db.execute(
                f"""INSERT INTO main.{table} SELECT * FROM finished.{table}
                WHERE rowid > (SELECT coalesce(max(rowid), 0) FROM main.{table})
                AND rowid <= ? * (SELECT max(rowid) FROM finished.{table})""",
                (share,),
            )


def two_years_of_backups(finished: Path, path: Path) -> Row:
    """An evening a week. Only the last two have all their backups: the others' would be thinned."""
    founded(path, lineup()).store.close()
    first = now = datetime(2030, 1, 4, 18, tzinfo=UTC)
    backups = Backups(path, lambda: now)
    for evening in range(EVENINGS):
        count = BACKUPS_IN_AN_EVENING if evening >= EVENINGS - 2 else 1
        for step in range(1, count + 1):
            now = first + timedelta(weeks=evening, minutes=step * MINUTES_BETWEEN)
            grow(path, finished, (evening + step / count) / EVENINGS)
            backups.make()
    kept, size = backups.listed(), path.stat().st_size
    taken = sum(file.stat().st_size for file in backups.folder.rglob("*") if file.is_file())
    lost = restore.prepare(backups, kept[-1], path.with_stem("oldest"), None)
    measured = f"{len(kept)} kept in {taken / MEGABYTE:.0f} MB ({taken / size:.2f} ×)"
    work = f"Two years of backups of {size / MEGABYTE:.0f} MB"
    return work, measured, "2 ×", taken <= 2 * size and not lost


def measure() -> list[Row]:
    with TemporaryDirectory() as data:
        folder = Path(data)
        write_campaign(path := folder / f"long{SUFFIX}")
        size, archive = path.stat().st_size, folder / "long.zip"
        years = two_years_of_backups(path, folder / f"growing{SUFFIX}")
        with closing((campaign := opened(path)).store):
            rows = [
                copy_during_play("Export", campaign, size, partial(write_archive, path, archive)),
                copy_during_play("First backup", campaign, size, Backups(path).make),
                search_during_play(campaign),
            ]
        read_archive(archive, folder / "imported")
    return [*rows, years]
