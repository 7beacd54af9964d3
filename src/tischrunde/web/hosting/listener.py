"""uvicorn's server, with a listening socket that can be exchanged while it runs."""

import asyncio
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import cast

import uvicorn
from starlette.types import ASGIApp, Scope
from uvicorn.protocols.http.h11_impl import H11Protocol

from tischrunde.web.api.middleware import MAX_BODY_BYTES
from tischrunde.web.guard.polling import end_polls
from tischrunde.web.guard.sizes import MAX_HEADER_BYTES
from tischrunde.web.hosting.ports import open_port

SHUTDOWN_SECONDS = 2
TICK_SECONDS = 0.5
"""How soon Quit and Ctrl-C are noticed."""
MAX_SELECTED = 480
"""On Windows, `select` raises with more than 512 sockets, which would end the server."""


class CountedProtocol(H11Protocol):
    """Drops a connection beyond `MAX_SELECTED`, before the event loop watches it."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MAX_SELECTED:
            transport.abort()


class Listener(uvicorn.Server):
    def __init__(self, site: ASGIApp, *, windows: bool = sys.platform == "win32") -> None:
        config = uvicorn.Config(
            site,
            # The usual loop on Windows stops listening for good after one aborted connection.
            loop="asyncio:SelectorEventLoop" if windows else "auto",
            # h11, because the other parser takes headers of any length.
            http=CountedProtocol if windows else H11Protocol,
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
            ws="wsproto",
            ws_max_size=MAX_BODY_BYTES,
            # Nearly all messages are small changes, which take longer to pack than to send.
            ws_per_message_deflate=False,
            server_header=False,
            log_config=None,  # Its own handlers would bypass the one that hides tokens.
            log_level="warning",
            access_log=False,  # Addresses hold tokens.
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        """uvicorn's, which would wake an idle laptop ten times a second."""
        while not await self.on_tick(0):
            await asyncio.sleep(TICK_SECONDS)

    async def listen(self, port: int, lan: bool) -> None:
        """Change between this computer alone and every interface. Open connections stay.

        After a `Refusal` it listens as it did before.
        """
        self.servers.pop().close()
        try:
            opened = open_port(port, lan)
        except Exception:
            await self._accept_on(open_port(port, not lan))
            raise
        await self._accept_on(opened)

    def hang_up(self, unwelcome: Callable[[Scope], bool]) -> None:
        """Cut the connections whose latest request is `unwelcome`."""
        for connection in tuple(self.server_state.connections):
            if (scope := getattr(connection, "scope", None)) and unwelcome(scope):
                connection.transport.abort()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for the requests under way, and a poll would outlast its patience."""
        await end_polls()
        await super().shutdown(sockets)

    async def _accept_on(self, opened: socket.socket) -> None:
        protocol = partial(
            cast(type[H11Protocol], self.config.http_protocol_class),
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        loop = asyncio.get_running_loop()
        self.servers.append(
            await loop.create_server(protocol, sock=opened, backlog=self.config.backlog)
        )
