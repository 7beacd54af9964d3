"""Rejecting requests from other web sites, and keeping the pages out of their frames."""

from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tischrunde.i18n import Refusal
from tischrunde.web.address import Address, host_of
from tischrunde.web.guard.notices import is_api, reject

HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


class OriginMiddleware:
    """Checks Host and Origin, and adds the security headers.

    Starlette's TrustedHostMiddleware cannot admit every IP address, nor say what to do.
    """

    def __init__(self, app: ASGIApp, address: Callable[[], Address]) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if is_api(scope):
                    headers["Cache-Control"] = "no-store"
            await send(message)

        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            await reject(refusal, scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers, host, address = Headers(scope=scope), host_of(scope), self._address()
        if not (host and address.accepts_host(host["name"])):
            return Refusal(
                "foreign-host",
                "The table does not answer to the name “{name}”. Use its IP address. Or the game "
                "master enters {url} under Invite → A friend far away.",
                name=host["name"] if host else "",
                url=f"{scope['scheme']}://{host[0] if host else '…'}",
            )
        if not address.admits(scope):
            return Refusal("foreign-host", "The game master has shut this device out")
        own = [None, f"http://{host[0]}", f"https://{host[0]}", address.proxy_url]
        if scope.get("method") == "POST" and not is_api(scope):
            # Some browsers withhold a page's origin along with its referrer. These requests,
            # uploads and the socket's fallback, carry an id that only that page knows.
            own.append("null")
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        followed_link = headers.get("sec-fetch-dest", "document") == "document"
        if headers.get("origin") not in own or (elsewhere and not followed_link):
            return Refusal(
                "foreign-origin", "Other web sites cannot use the table. Open its link directly."
            )
        return None
