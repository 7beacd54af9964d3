"""Serving the pages of a library."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from tischrunde.campaign import Library
from tischrunde.web import api, bots, lobby, scenes, table, television
from tischrunde.web.address import Address
from tischrunde.web.kit.framing import FAVICON, VIEWPORT
from tischrunde.web.lobby import shelf

GOODBYE_SECONDS = 2


def serve(
    library: Library, address: Address, listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Run until Ctrl-C. `ready` is called once pages can be asked for."""
    lobby.register(library, address)
    shelf.register(library)
    table.register(library, address)
    television.register(library, address)
    scenes.register(library)
    bots.register(library)
    app.on_startup(ready)
    site = FastAPI(openapi_url=None)
    site.mount("/api", api.application(library))
    ui.run_with(
        site,
        title="Tischrunde",
        viewport=VIEWPORT,
        favicon=FAVICON,
        dark=True,
        tailwind=False,
        show_welcome_message=False,
    )
    config = uvicorn.Config(
        site,
        ws="wsproto",
        log_level="warning",
        access_log=False,  # Addresses hold tokens.
        timeout_graceful_shutdown=GOODBYE_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
