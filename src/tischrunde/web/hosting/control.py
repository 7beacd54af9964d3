"""The running table's address, and the ways to change it without a restart."""

import asyncio
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from starlette.types import Scope

from tischrunde.campaign.subscribers import Subscribers
from tischrunde.i18n import _
from tischrunde.web.address import Address
from tischrunde.web.hosting.guests import bid_farewell
from tischrunde.web.hosting.listener import Listener
from tischrunde.web.hosting.memory import Remembered, recall, remember
from tischrunde.web.hosting.networks import find_networks

WATCH_SECONDS = 2


class Trouble(Enum):
    """Why the phones that were let in earlier cannot reach the table."""

    NOT_LET_IN = auto()
    NO_NETWORK = auto()
    MOVED = auto()


class Hosting:
    listener: Listener
    """Set by `serve`, once the site that it serves has been built around this object."""

    def __init__(self, address: Address, folder: Path | None = None) -> None:
        """With a data `folder`, the addresses are remembered for the next start."""
        self.address = address
        self.subscribers = Subscribers()
        self.remembered = recall(folder) if folder else Remembered()
        self._folder = folder
        self._switching = asyncio.Lock()
        self._change(address)

    @property
    def trouble(self) -> Trouble | None:
        address, known = self.address, self.remembered.lan_url
        if known is None or known in address.lan_urls:
            return None
        if not address.lan:
            return Trouble.NOT_LET_IN
        return Trouble.MOVED if address.lan_urls else Trouble.NO_NETWORK

    def acknowledge_trouble(self) -> None:
        """The game master knows, and need not be told again."""
        if self.trouble:
            self._remember(lan_url=self.address.lan_url)
            self.subscribers.notify()

    async def let_phones_in(self) -> None:
        async with self._switching:
            if not self.address.lan:
                networks = await asyncio.to_thread(find_networks)
                await self.listener.listen(self.address.port, lan=True)
                address = replace(self.address, lan=True, networks=networks)
                if not address.proxy_url:
                    address = replace(address, chosen=self.remembered.lan_url)
                self._change(address)

    async def shut_phones_out(self) -> None:
        async with self._switching:
            if self.address.lan:
                await self.listener.listen(self.address.port, lan=False)
                self._remember(lan_url=None)
                await self._narrow_to(replace(self.address, lan=False, chosen=None))

    async def set_proxy_url(self, url: str | None) -> None:
        """Answer to this outside address, and no longer to the one before."""
        async with self._switching:
            await self._narrow_to(replace(self.address, proxy_url=url, chosen=None))

    def choose(self, url: str) -> None:
        """Put this one of the table's URLs into the invitations."""
        if url in self.address.lan_urls:
            self._remember(lan_url=url)
        self._change(replace(self.address, chosen=url))

    async def watch_networks(self) -> None:
        """Follow the computer into other networks, for as long as the server runs."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self.address.lan:
                networks = await asyncio.to_thread(find_networks)
                if networks != self.address.networks:
                    self._change(replace(self.address, networks=networks))

    async def quit(self) -> None:
        advice = _("Once Tischrunde is started again, the game goes on where it was.")
        closed = _("The table is closed. Everything is saved.")
        await bid_farewell(lambda _scope: True, closed, advice)
        self.listener.should_exit = True

    async def _narrow_to(self, address: Address) -> None:
        def unwelcome(scope: Scope) -> bool:
            return not address.admits(scope)

        await bid_farewell(
            unwelcome,
            _("The game master has shut this device out"),
            _("Your seat is kept. The page goes on by itself once you are let in again."),
        )
        self._change(address)
        self.listener.hang_up(unwelcome)

    def _change(self, address: Address) -> None:
        self.address = address
        self._remember(
            lan_url=self.remembered.lan_url or address.lan_url,
            proxy_url=address.proxy_url or self.remembered.proxy_url,
        )
        self.subscribers.notify()

    def _remember(self, **changes: str | None) -> None:
        before, self.remembered = self.remembered, self.remembered.model_copy(update=changes)
        if self._folder and self.remembered != before:
            remember(self._folder, self.remembered)
