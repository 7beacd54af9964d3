"""The data folder and the campaigns in it."""

from __future__ import annotations

import logging
import random
import secrets
import sqlite3
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tischrunde.campaign.backups import back_up
from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.seats import Seat, new_token, same_token
from tischrunde.campaign.store import Store
from tischrunde.engine import Event, RuleSet
from tischrunde.rulebook import BaseTables
from tischrunde.wording import Name, Refusal

log = logging.getLogger(__name__)
SUFFIX = ".tischrunde"


class Library:
    def __init__(self, folder: Path, rng: random.Random | None = None) -> None:
        self.folder, self._rng = folder, rng
        self.campaigns: dict[str, Campaign] = {}
        self.house_rules: dict[str, BaseTables] = {}
        """By rule set, the tables for new campaigns."""
        self.unreadable: dict[Path, Refusal] = {}
        """Files that did not open. They are left as they are."""
        self.host_token = _host_token(folder)
        """Whoever has it is the game master of every campaign here."""
        self._background = ThreadPoolExecutor(1)
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            self._open(path)

    def tables_for(self, ruleset: RuleSet[Any]) -> BaseTables:
        """What a new campaign begins with. From then on it keeps its own copy."""
        return self.house_rules.get(ruleset.id) or ruleset.load_tables()

    def start_skirmish(self, ruleset: RuleSet[Any]) -> Campaign:
        return self.found(ruleset, *ruleset.skirmish(self.tables_for(ruleset)))

    def found(self, ruleset: RuleSet[Any], name: Name, events: Sequence[Event[Any]]) -> Campaign:
        path = self.folder / f"{ruleset.id}-{secrets.token_hex(4)}{SUFFIX}"
        try:
            campaign = self.campaigns[path.stem] = Campaign.found(
                path, ruleset, name, events, self._rng
            )
        except sqlite3.OperationalError as error:
            raise _unwritable(self.folder, str(error)) from error
        return campaign

    def is_host(self, token: str) -> bool:
        return same_token(token, self.host_token)

    def seat(self, token: str) -> tuple[Campaign, Seat] | None:
        for campaign in self.campaigns.values():
            if seat := campaign.seats.with_token(token):
                return campaign, seat
        return None

    def invited_to(self, token: str) -> Campaign | None:
        return next((c for c in self.campaigns.values() if same_token(token, c.invitation)), None)

    def close(self) -> None:
        self._background.shutdown()
        for campaign in self.campaigns.values():
            campaign.store.close()

    def _open(self, path: Path) -> None:
        store = None
        try:
            store = Store(path)
            self.campaigns[path.stem] = Campaign(store, self._rng)
        except (Refusal, sqlite3.Error, ValueError, LookupError, TypeError) as error:
            if store:
                store.close()
            self.unreadable[path] = error if isinstance(error, Refusal) else _damaged(error)
        else:
            self._background.submit(_back_up_or_warn, path)


def _host_token(folder: Path) -> str:
    path = folder / "host-token"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        path.touch(mode=0o600)
        token = path.read_text(encoding="utf-8").strip()
        if not token:
            path.write_text(token := new_token(), encoding="utf-8")
    except OSError as error:
        raise _unwritable(folder, error.strerror or str(error)) from error
    return token


def _back_up_or_warn(path: Path) -> None:
    try:
        back_up(path)
    except (OSError, sqlite3.Error) as error:
        log.warning("%s could not be backed up: %s", path.name, error)


def _damaged(error: Exception) -> Refusal:
    return Refusal(
        "damaged",
        "The file is damaged ({cause}). It was left as it is; look for a copy under “backups”.",
        cause=str(error)[:200],
    )


def _unwritable(folder: Path, cause: str) -> Refusal:
    return Refusal(
        "unwritable",
        "The data folder {folder} cannot be written ({cause}). Name another with --data.",
        folder=str(folder),
        cause=cause,
    )
