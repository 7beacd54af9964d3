"""Backing campaigns up in the background while they are played."""

import logging
import threading

from tischrunde.campaign.storage import backups
from tischrunde.campaign.storage.store import UNREADABLE, Store

log = logging.getLogger(__name__)


class BackupSchedule:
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
        """Stop watching a store. Call it during a `pause`."""
        del self._backed_up[store]
        self.failures.pop(store, None)

    def stop(self) -> None:
        """End the thread after a last round of backups."""
        self._stopping = True
        self._wake.set()
        self._thread.join()

    def _run(self) -> None:
        last = False
        while not last:
            self._wake.wait(backups.MINUTES_BETWEEN * 60)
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
            backups.Backups(store.path).make()
        except (OSError, *UNREADABLE) as error:
            self.failures[store] = error
            log.warning("%s could not be backed up: %s", store.path.name, error)
        else:
            self._backed_up[store] = saves
            self.failures.pop(store, None)
