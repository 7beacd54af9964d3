"""Error responses as plain HTML or JSON, which are cheap because no live page is built."""

import sqlite3
from html import escape

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from nicegui import app
from starlette.types import Receive, Scope, Send

from tischrunde.campaign.storage.store import why_unreadable
from tischrunde.i18n import Language, Localizable, Refusal, _
from tischrunde.web.api import middleware

PAGE = """<!doctype html><html lang="{language}"><title>Tischrunde</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="background: #17140f; color: #e7d8b5; font: 1.2rem/1.5 Georgia, serif">
<p style="max-width: 32rem; margin: 30vh auto 0; padding: 1rem; overflow-wrap: anywhere">{text}</p>
"""


def is_api(scope: Scope) -> bool:
    return bool(scope["path"].startswith("/api/"))


async def reject(refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    request = Request(scope)
    response: Response
    if is_api(scope):
        response = await middleware.error_response(request, refusal)
    else:
        response = _notice(request, refusal, middleware.STATUS[refusal.code])
    await response(scope, receive, send)


def replace_error_pages() -> None:
    """Replace NiceGUI's error pages, which log the address and show the error, secrets and all."""

    @app.exception_handler(404)
    async def not_found(request: Request, _error: Exception) -> Response:
        return _notice(request, _("This link is not valid. Ask for a new one."), 404)

    @app.exception_handler(Refusal)
    @app.exception_handler(sqlite3.Error)
    async def unreadable(request: Request, error: Exception) -> Response:
        return _notice(request, why_unreadable(error), middleware.CONFLICT)

    @app.exception_handler(Exception)
    async def failed(request: Request, _error: Exception) -> Response:
        text = _("This page could not be shown. The window where Tischrunde started says why.")
        return _notice(request, text, 500)


def _notice(request: Request, text: Localizable, status: int) -> Response:
    say = Language.preferred(request.headers.get("accept-language"))
    return HTMLResponse(PAGE.format(language=say.code, text=escape(say(text))), status)
