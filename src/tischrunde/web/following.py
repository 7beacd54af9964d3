"""The order in which the open pages of a campaign follow a change."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol
from weakref import WeakKeyDictionary

from nicegui import background_tasks

from tischrunde.campaign import Campaign, Seat

log = logging.getLogger(__name__)

HEAD_START_SECONDS = 0.03
"""Time for a move to show on all screens, which may share the processor with the server."""
HOPS_TO_THE_SOCKET = 12
"""Rounds of the event loop in which a message passes NiceGUI's and Socket.IO's queues."""


class Follower(Protocol):
    seat: Seat

    def send_moves(self) -> bool:
        """Send the tokens' moves ahead of the rest. Return whether there were any."""

    def send_sight(self) -> bool:
        """Likewise for what the moves have brought into view."""

    def catch_up(self) -> None:
        """Redraw all that has changed."""


_WAITING: WeakKeyDictionary[Campaign, dict[Follower, None]] = WeakKeyDictionary()


def follow_soon(campaign: Campaign, page: Follower) -> None:
    """Let the page follow together with the others, once the present event has been answered."""
    if campaign not in _WAITING:
        _WAITING[campaign] = {}
        _unawaited = background_tasks.create(_serve(campaign), name="follow")
    _WAITING[campaign][page] = None


async def _serve(campaign: Campaign) -> None:
    """All screens get the move, then its light, and then the rest: first whoever has acted."""
    try:
        await _let_messages_leave()
    finally:
        waiting = _WAITING.pop(campaign)
    pages = sorted(waiting, key=lambda page: page.seat.id != campaign.history.head.seat)
    if moved := [page for page in pages if _tried(page.send_moves)]:
        await _let_messages_leave()
        await asyncio.sleep(HEAD_START_SECONDS)
    if [page for page in moved if _tried(page.send_sight)]:
        await _let_messages_leave()
    _tried(pages[0].catch_up)
    await _let_messages_leave()
    for page in pages[1:]:
        _tried(page.catch_up)


def _tried(step: Callable[[], object]) -> object:
    """A fault in one page must not leave the others behind."""
    try:
        return step()
    except Exception:
        log.exception("A screen could not be updated")
        return None


async def _let_messages_leave() -> None:
    """Browsers then work while the server does. If a message is slower, it only comes later."""
    for _hop in range(HOPS_TO_THE_SOCKET):
        await asyncio.sleep(0)
