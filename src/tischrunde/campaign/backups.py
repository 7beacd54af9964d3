"""Copies of campaign files: making them, thinning them out, and doing so during play."""

from __future__ import annotations

import filecmp
import logging
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tischrunde.campaign.store import SUFFIX, UNREADABLE, Store

log = logging.getLogger(__name__)

MINUTES_BETWEEN = 10
STAMP = "%Y-%m-%d-%H%M%S-%f"
BEFORE_RESTORE = "-before-restore"
KEPT = {STAMP: 6, "%Y-%m-%d %H": 6, "%Y-%m-%d": 7, "%Y-%m": 12}
"""The last backup stays of this many moments, hours, days and months that have one."""
KEPT_BEFORE_RESTORE = 10
"""The newest ones stay, and the first one of as many days: that is where the search began."""
SEARCH_LASTS = timedelta(days=1)
"""For this long after a restore, nothing that was there to choose from is thinned out."""
HIGHEST_ID = "highest-id"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    before_restore: bool = False


class Backups:
    """Those of one campaign file."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = campaign.parent / "backups" / campaign.stem

    def listed(self) -> list[Backup]:
        """Newest first. Files that someone else has put there are neither listed nor thinned."""
        found = []
        for path in sorted(self.folder.glob(f"*{SUFFIX}"), reverse=True):
            stamp = path.stem.removesuffix(BEFORE_RESTORE)
            with suppress(ValueError):
                made = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made, before_restore=stamp != path.stem))
        return found

    def make(self, *, before_restore: bool = False) -> None:
        """An ordinary backup that would equal the newest one is left out.

        A damaged copy is refused, since it would in time push the sound ones out.
        """
        newest = self.listed()[:1]
        copy = self._fresh(f"{BEFORE_RESTORE if before_restore else ''}{SUFFIX}")
        with self._partial() as partial:
            with closing(Store(self._campaign)) as store:
                store.copy_to(partial)
            filecmp.clear_cache()
            if (
                not before_restore
                and newest
                and filecmp.cmp(partial, newest[0].path, shallow=False)
            ):
                return
            with closing(Store(partial)) as store:
                store.check()
                self.note_highest_id(store.highest_id())
            partial.replace(copy)
        for old in surplus(self.listed()):
            old.path.unlink()

    def highest_id(self) -> int:
        """The highest id that the campaign is known to have used, for when its file is lost."""
        with suppress(FileNotFoundError, ValueError):
            return int((self.folder / HIGHEST_ID).read_text(encoding="ascii"))
        return 0

    def note_highest_id(self, used: int) -> None:
        if used > self.highest_id():
            (self.folder / HIGHEST_ID).write_text(str(used), encoding="ascii")

    def set_aside(self) -> None:
        """Keep a file that does not open, byte for byte and for good."""
        copy = self._fresh(".unreadable")
        with self._partial() as partial:
            shutil.copyfile(self._campaign, partial)
            partial.replace(copy)
        # SQLite would apply a leftover journal to whichever file takes this one's place.
        with suppress(FileNotFoundError):
            Path(f"{self._campaign}-journal").replace(f"{copy}-journal")

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)

    @contextmanager
    def _partial(self) -> Iterator[Path]:
        """Half a copy never stays, because it may have taken the last of the disk."""

        def tidy() -> None:
            for name in ("partial", "partial-journal"):
                (self.folder / name).unlink(missing_ok=True)

        tidy()
        try:
            yield self.folder / "partial"
        finally:
            tidy()

    def _fresh(self, ending: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{datetime.now(UTC):{STAMP}}{ending}"


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    restores = [backup for backup in newest_first if backup.before_restore]
    first_of_day = {backup.made.date(): backup for backup in restores}
    kept = restores[:KEPT_BEFORE_RESTORE] + list(first_of_day.values())[:KEPT_BEFORE_RESTORE]
    if restores and newest_first[0].made - restores[0].made < SEARCH_LASTS:
        kept += [backup for backup in newest_first if backup.made <= restores[0].made]
    for period, count in KEPT.items():
        last: dict[str, Backup] = {}
        for backup in newest_first:
            if not backup.before_restore:
                last.setdefault(f"{backup.made:{period}}", backup)
        kept += list(last.values())[:count]
    return [backup for backup in newest_first if backup not in kept]


class Rota:
    """A thread that backs up each watched store that has changed."""

    def __init__(self) -> None:
        self.pause = threading.RLock()
        """No backup is made in the background while this is held."""
        self.failures: dict[Store, Exception] = {}
        """Why a store's latest backup was not made."""
        self._backed_up: dict[Store, int | None] = {}
        self._stopping = False
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def watch(self, store: Store, *, at_once: bool) -> None:
        self._backed_up[store] = None if at_once else store.saves
        if at_once:
            self._wake.set()

    def forget(self, store: Store) -> None:
        """Call during a `pause`."""
        del self._backed_up[store]
        self.failures.pop(store, None)

    def stop(self) -> None:
        """Returns after a last round."""
        self._stopping = True
        self._wake.set()
        self._thread.join()

    def _run(self) -> None:
        last = False
        while not last:
            self._wake.wait(MINUTES_BETWEEN * 60)
            self._wake.clear()
            last = self._stopping
            for store in tuple(self._backed_up):
                with self.pause:
                    self._back_up(store)

    def _back_up(self, store: Store) -> None:
        saves = store.saves
        if store.path is None or self._backed_up.get(store, saves) == saves:
            return
        try:
            Backups(store.path).make()
        except (OSError, *UNREADABLE) as error:
            self.failures[store] = error
            log.warning("%s could not be backed up: %s", store.path.name, error)
        else:
            self._backed_up[store] = saves
            self.failures.pop(store, None)
