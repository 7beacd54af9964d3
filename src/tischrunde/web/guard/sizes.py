"""Limits on a request's size, which hold however it is sent."""

import re

from nicegui import Client
from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tischrunde.web.api.middleware import MAX_BODY_BYTES

MAX_HEADER_BYTES = 64_000
FORM_BYTES = 10_000
"""Room for the form data that a browser wraps around a file."""
UPLOAD = re.compile(r"/_nicegui/client/([^/]+)/upload/([0-9]{1,18})")


class SizeLimitMiddleware:
    """Limits the body of requests to pages. The API has the same limit, and refuses in JSON."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            limit = _max_bytes(scope["path"])
            # Told in advance, since the socket's library would print a traceback over it.
            announced = int(Headers(scope=scope).get("content-length", 0))
            fits = announced <= limit
            app = RequestBodyLimitMiddleware(app, limit) if fits else Response(status_code=413)
        await app(scope, receive, send)


def _max_bytes(path: str) -> int:
    """The limit for a path. NiceGUI leaves an upload's `max_file_size` to the browser."""
    upload = UPLOAD.fullmatch(path)
    if upload and (client := Client.instances.get(upload[1])):
        picker = client.elements.get(int(upload[2]))
        if picker is not None and (limit := picker.props.get("max-file-size")):
            return int(limit) + FORM_BYTES
    return MAX_BODY_BYTES
