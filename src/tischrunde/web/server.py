"""The web server, which serves the pages and the API for a library of campaigns."""

import gc
import socket
from collections.abc import Callable
from contextlib import suppress

from fastapi import FastAPI
from nicegui import app, core, ui

from tischrunde.campaign import Library
from tischrunde.web import api, bots, guard, seat_pages
from tischrunde.web.address import Address
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.hosting.listener import Listener
from tischrunde.web.kit.page_frame import FAVICON, VIEWPORT
from tischrunde.web.lobby import campaign_list
from tischrunde.web.lobby import routes as lobby
from tischrunde.web.scenes import pictures

PING_TIMEOUT_SECONDS = 10
"""NiceGUI would hang up after 2, and a slow phone would lose the tap that is on its way."""


def register_pages(library: Library, hosting: Hosting) -> None:
    lobby.register(library, hosting)
    campaign_list.register(library)
    seat_pages.register(library, hosting)
    pictures.register(library)
    bots.register(library)


def wait_for_slow_pages() -> None:
    app.on_startup(lambda: setattr(core.sio.eio, "ping_timeout", PING_TIMEOUT_SECONDS))


def serve(
    library: Library, address: Address, opened: socket.socket, ready: Callable[[], None]
) -> None:
    """Run until Quit or Ctrl-C. `ready` is called once pages can be asked for."""
    hosting = Hosting(address, library.folder)
    register_pages(library, hosting)
    app.on_startup(hosting.watch_networks)
    # What is loaded by now stays, and each full collection would halt the table to go through it.
    app.on_startup(gc.freeze)
    wait_for_slow_pages()
    app.on_startup(ready)
    site = FastAPI(openapi_url=None)
    site.mount("/api", api.built_when_asked(library))
    guard.protect(site, library, lambda: hosting.address)
    ui.run_with(
        site,
        title="Tischrunde",
        viewport=VIEWPORT,
        favicon=FAVICON,
        dark=True,
        tailwind=False,
        show_welcome_message=False,
    )
    hosting.listener = Listener(site)
    with suppress(KeyboardInterrupt):
        hosting.listener.run([opened])
