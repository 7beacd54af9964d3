"""The routes of the table and the television, whose code the start page does not wait for."""

import asyncio
from importlib import import_module

from fastapi import Response
from fastapi.responses import RedirectResponse
from nicegui import app, ui

from tischrunde.campaign import Library
from tischrunde.i18n import _
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.kit import error_page
from tischrunde.web.kit.downloads import serve_offered_files
from tischrunde.web.phone import home_screen
from tischrunde.web.session import PageSession

SLEEP_SECONDS = 600
"""How long a phone may be away and still find its page as it left it."""
READING_SECONDS = 0.5
"""After this time the first page is complete, and its reader has not yet chosen a campaign."""


def register(library: Library, hosting: Hosting) -> None:
    home_screen.register(library)
    serve_offered_files()
    app.on_connect(_load_meanwhile)

    @ui.page("/t/{token}", reconnect_timeout=SLEEP_SECONDS)
    def table(token: str) -> Response | None:
        found = library.seat(token)
        if found is None:
            advice = _("This link is not valid. Open the invitation again, or ask for a new link.")
            error_page(_("Nobody sits here"), advice)
        elif found[1].is_screen:
            return RedirectResponse(f"/tv/{token}", 303)
        else:
            from tischrunde.web.table.page import TablePage

            TablePage(PageSession(*found, hosting, library))
        return None

    @ui.page("/tv/{token}", reconnect_timeout=SLEEP_SECONDS)
    def television(token: str) -> None:
        found = library.seat(token)
        if found and found[1].is_screen:
            from tischrunde.web.television.page import Television

            Television(PageSession(*found, hosting, library))
        else:
            error_page(_("Nobody sits here"), _("This link is not valid. Ask for a new one."))


async def _load_meanwhile() -> None:
    await asyncio.sleep(READING_SECONDS)
    import_module("tischrunde.web.table.page")
