"""Lets the bots move at their pace. They think on a thread, and commit on the server's loop."""

import asyncio
import logging
import time
from weakref import WeakKeyDictionary

from nicegui import app

from tischrunde.campaign import Campaign, Library
from tischrunde.i18n import Refusal

TICK_SECONDS = 0.1
IDLE_TICK_SECONDS = 1
"""While no campaign has a bot."""
RETRY_SECONDS = 10

log = logging.getLogger(__name__)


class Pacer:
    """Makes the next move of one campaign's bots when it is due."""

    def __init__(self) -> None:
        self._commit, self._since = 0, 0.0
        self._tried: int | None = None
        self._retry_at = 0.0

    async def tick(self, campaign: Campaign, now: float) -> None:
        # Until something is saved, another try would come out as the last one did.
        assignments = campaign.bots.assignments
        if assignments.is_empty or campaign.store.saves == self._tried or now < self._retry_at:
            return
        if campaign.history.head.id != self._commit:
            self._commit, self._since = campaign.history.head.id, now
        if now - self._since < assignments.tempo.seconds and not campaign.bots.last_move_was_silent:
            return
        self._tried = campaign.store.saves
        if turn := campaign.bots.next_turn():
            try:
                campaign.bots.play(turn, await asyncio.to_thread(turn.decide))
            except Refusal as refusal:
                if refusal.code != "not-saved":
                    raise
                log.warning("The bots wait: %s", refusal)
                self._tried, self._retry_at = None, now + RETRY_SECONDS


def register(library: Library) -> None:
    async def run() -> None:
        pacers: WeakKeyDictionary[Campaign, Pacer] = WeakKeyDictionary()
        while True:
            wanted = any(not c.bots.assignments.is_empty for c in library.campaigns.values())
            await asyncio.sleep(TICK_SECONDS if wanted else IDLE_TICK_SECONDS)
            for campaign in tuple(library.campaigns.values()):
                try:
                    await pacers.setdefault(campaign, Pacer()).tick(campaign, time.monotonic())
                except Exception:
                    # It may have been deleted while its bot was thinking.
                    if campaign in library.campaigns.values():
                        log.exception("The bots of a campaign could not move")

    app.on_startup(run)
