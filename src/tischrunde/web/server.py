"""The web server, which serves the pages and the API for a library of campaigns."""

import gc
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from nicegui import app, core, ui

from tischrunde.campaign import Library
from tischrunde.web import api, bots, guard
from tischrunde.web.address import Address
from tischrunde.web.api.middleware import MAX_BODY_BYTES
from tischrunde.web.guard.sizes import MAX_HEADER_BYTES
from tischrunde.web.kit.page_frame import FAVICON, VIEWPORT
from tischrunde.web.lobby import campaign_list
from tischrunde.web.lobby import routes as lobby
from tischrunde.web.scenes import pictures
from tischrunde.web.table import page as table
from tischrunde.web.television import page as television

SHUTDOWN_SECONDS = 2
PING_TIMEOUT_SECONDS = 10
"""NiceGUI would hang up after 2, and a slow phone would lose the tap that is on its way."""


def register_pages(library: Library, address: Address) -> None:
    lobby.register(library, address)
    campaign_list.register(library)
    table.register(library, address)
    television.register(library, address)
    pictures.register(library)
    bots.register(library)


def wait_for_slow_pages() -> None:
    app.on_startup(lambda: setattr(core.sio.eio, "ping_timeout", PING_TIMEOUT_SECONDS))


def serve(
    library: Library, address: Address, listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Run until Ctrl-C. `ready` is called once pages can be asked for."""
    register_pages(library, address)
    # What is loaded by now stays, and each full collection would halt the table to go through it.
    app.on_startup(gc.freeze)
    wait_for_slow_pages()
    app.on_startup(ready)
    site = FastAPI(openapi_url=None)
    site.mount("/api", api.application(library))
    guard.protect(site, library, address)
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
        http="h11",  # The other parser takes headers of any length.
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        ws="wsproto",
        ws_max_size=MAX_BODY_BYTES,
        server_header=False,
        log_config=None,  # Its own handlers would bypass the one that hides tokens.
        log_level="warning",
        access_log=False,  # Addresses hold tokens.
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
