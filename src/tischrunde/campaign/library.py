"""The data folder and the campaigns in it."""

import random
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.pictures.cleanup import clear_unused
from tischrunde.campaign.seats.seat import Seat, new_token, same_token
from tischrunde.campaign.storage import restore as restoring
from tischrunde.campaign.storage.backup_schedule import BackupSchedule
from tischrunde.campaign.storage.backups import Backup, Backups
from tischrunde.campaign.storage.disk import move_into_place, scratch_folder
from tischrunde.campaign.storage.store import SUFFIX, UNREADABLE, Store, not_saved, why_unreadable
from tischrunde.engine import Event, RuleSet, check_name
from tischrunde.i18n import Name, Refusal
from tischrunde.i18n.listing import without_litter
from tischrunde.rulebook import BaseTables


class Library:
    """The open campaigns of a data folder, by key: the file's name without its suffix."""

    def __init__(self, folder: Path, rng: random.Random | None = None) -> None:
        self.folder, self._rng = folder, rng
        self.campaigns: dict[str, Campaign] = {}
        self.house_rules: dict[str, BaseTables] = {}
        """By rule set, the tables for new campaigns."""
        self.unreadable: dict[Path, Refusal] = {}
        """Files that did not open. They are left as they are."""
        self.host_token = _host_token(folder)
        """Whoever has it is the game master of every campaign here."""
        self.on_close: list[Callable[[Campaign], None]] = []
        """Called with a campaign that a restore or a deletion is about to close."""
        self._lock = _locked(folder)
        self._schedule = BackupSchedule()
        self.rescan()

    def rescan(self) -> None:
        """Open the files that have come into the folder, as by an import, or did not open."""
        self.unreadable = {}
        for path in without_litter(self.folder.glob(f"*{SUFFIX}")):
            if path.stem not in self.campaigns:
                self._open(path)

    def path_of(self, key: str) -> Path:
        path = self.folder / f"{key}{SUFFIX}"
        if key not in self.campaigns and path not in self.unreadable:
            raise Refusal("no-campaign", "That campaign is no longer here. Reload the page.")
        return path

    def tables_for(self, ruleset: RuleSet[Any]) -> BaseTables:
        """The rule tables for a new campaign, which then keeps its own copy."""
        return self.house_rules.get(ruleset.id) or ruleset.load_tables()

    def start_skirmish(self, ruleset: RuleSet[Any]) -> Campaign:
        return self.create(ruleset, *ruleset.skirmish(self.tables_for(ruleset)))

    def create(
        self,
        ruleset: RuleSet[Any],
        name: Name,
        events: Sequence[Event[Any]],
        furnish: Callable[[Campaign], None] = lambda _campaign: None,
    ) -> Campaign:
        """A new campaign. `furnish` adds what stands outside its history, such as pictures."""
        path = new_path(self.folder, ruleset.id)
        try:
            # The file appears whole or not at all.
            with scratch_folder(self.folder) as scratch:
                new = Campaign.create(trial := scratch / "new", ruleset, name, events)
                with closing(new.store):
                    furnish(new)
                move_into_place(trial, path)
        except (OSError, sqlite3.OperationalError) as error:
            raise not_saved(error) from error
        campaign = self.campaigns[path.stem] = Campaign(Store(path), self._rng)
        self._schedule.watch(campaign.store, at_once=False)
        return campaign

    def rename(self, key: str, name: str) -> None:
        self.path_of(key)
        check_name(name := name.strip())
        campaign = self.campaigns[key]
        with campaign.store.transaction():
            campaign.store.put_setting("name_de", name)
            campaign.store.put_setting("name_en", name)
        campaign.name = Name(name, name)
        campaign.subscribers.notify()

    def delete(self, key: str) -> None:
        """Delete a campaign and its backups for good."""
        path = self.path_of(key)
        with self._changing_files():
            self._close_campaign(path)
            path.unlink(missing_ok=True)
            Backups(path).delete()

    def backups(self, key: str) -> list[Backup]:
        return Backups(self.path_of(key)).listed()

    def back_up(self, key: str) -> None:
        """Make a backup now. Safe in any thread."""
        with self._schedule.pause:
            try:
                Backups(self.path_of(key)).make()
            except (OSError, sqlite3.Error) as error:
                raise not_saved(error) from error
            self._schedule.failures.pop(self.campaigns[key].store, None)

    def clear_unused_pictures(self, key: str) -> int:
        """Delete unused pictures and return their size in bytes. Backups keep theirs."""
        self.path_of(key)
        with self._schedule.pause:
            try:
                return clear_unused(self.campaigns[key].store)
            except UNREADABLE as error:
                raise why_unreadable(error) from error

    def backup_failure(self, key: str) -> Refusal | None:
        """Why the latest backup that was due has not been made."""
        error = self._schedule.failures.get(self.campaigns[key].store)
        if error is None or isinstance(error, Refusal):
            return error
        return Refusal(
            "not-backed-up",
            "The latest backup failed ({cause}). "
            "Check that the disk has room and the data folder can be written.",
            cause=getattr(error, "strerror", None) or str(error),
        )

    def restore(self, key: str, backup: Backup) -> int:
        """Replace a campaign with a backup, and return how many of its pictures are lost.

        The present is backed up first. Seats, drafts, links and the name stay as they are now.
        """
        path, campaign = self.path_of(key), self.campaigns.get(key)
        present = campaign.store if campaign and _is_intact(path) else None
        backups = Backups(path)
        with self._changing_files(), scratch_folder(self.folder) as scratch:
            lost = restoring.prepare(backups, backup, trial := scratch / path.name, present)
            if present:
                backups.make(before_restore=True)
            else:
                backups.set_aside()
            self._close_campaign(path)
            move_into_place(trial, path)
        return lost

    def is_host(self, token: str) -> bool:
        return same_token(token, self.host_token)

    def seat(self, token: str) -> tuple[Campaign, Seat] | None:
        for campaign in self.campaigns.values():
            if seat := campaign.seats.with_token(token):
                return campaign, seat
        return None

    def invited_to(self, token: str) -> Campaign | None:
        return next(
            (c for c in self.campaigns.values() if same_token(token, c.seating.invitation)), None
        )

    def close(self) -> None:
        self._schedule.stop()
        for campaign in self.campaigns.values():
            campaign.store.close()
        self._lock.release()

    @contextmanager
    def _changing_files(self) -> Iterator[None]:
        """Pause backups while files change, and rescan afterwards, also after a failure."""
        with self._schedule.pause:
            try:
                yield
            except (OSError, sqlite3.Error) as error:
                raise not_saved(error) from error
            finally:
                self.rescan()

    def _close_campaign(self, path: Path) -> None:
        self.unreadable.pop(path, None)
        if campaign := self.campaigns.pop(path.stem, None):
            for callback in self.on_close:
                callback(campaign)
            self._schedule.forget(campaign.store)
            campaign.store.close()

    def _open(self, path: Path) -> None:
        store = None
        try:
            store = Store(path)
            store.check()
            self.campaigns[path.stem] = Campaign(store, self._rng)
        except UNREADABLE as error:
            if store:
                store.close()
            self.unreadable[path] = why_unreadable(error)
        else:
            self._schedule.watch(store, at_once=True)


def new_path(folder: Path, rules: str) -> Path:
    return folder / f"{rules}-{secrets.token_hex(4)}{SUFFIX}"


def _is_intact(path: Path) -> bool:
    try:
        with closing(Store(path)) as store:
            store.check()
    except UNREADABLE as error:
        if (why := why_unreadable(error)).code == "out-of-reach":
            raise why from error
        return False
    return True


def _locked(folder: Path) -> FileLock:
    lock = FileLock(folder / "in-use.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Refusal(
            "folder-in-use",
            "Another Tischrunde is running on the data folder {folder}. Use that one, "
            "stop it, or name another folder with --data.",
            folder=str(folder),
        ) from None
    except OSError as error:
        raise _unwritable(folder, error) from error
    return lock


def _host_token(folder: Path) -> str:
    path = folder / "host-token"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder):  # Fails where nothing new can be made.
            path.touch(mode=0o600)
        token = path.read_text(encoding="utf-8", errors="replace").strip()
        if not re.fullmatch(r"[\w-]{22,}", token, re.ASCII):
            path.write_text(token := new_token(), encoding="utf-8")
    except OSError as error:
        raise _unwritable(folder, error) from error
    return token


def _unwritable(folder: Path, error: OSError) -> Refusal:
    return Refusal(
        "unwritable",
        "The data folder {folder} cannot be written ({cause}). Name another with --data.",
        folder=str(folder),
        cause=error.strerror or str(error),
    )
