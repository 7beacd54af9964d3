"""Rate limits on requests and wrong tokens. Each valid link has its own, safe from strangers."""

import re
from collections import Counter

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from tischrunde.campaign import Library
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.i18n import Refusal
from tischrunde.web.address import LOOPBACK, device_of
from tischrunde.web.api.middleware import bearer_token
from tischrunde.web.guard import pages
from tischrunde.web.guard.notices import is_api, reject
from tischrunde.web.guard.polling import is_poll
from tischrunde.web.lobby.codes import MAX_WRONG_TRIES, PAUSE_MINUTES

SECONDS = 10
MAX_REQUESTS = 2_000
MAX_LOCAL_REQUESTS = 20_000
MAX_PAGE_LOADS_A_MINUTE = 300
MAX_SOCKETS = 500
TOKEN_IN_PATH = re.compile(r"/(?:t|tv|host|join|seat|pictures)/([^/]+)")
PAGE = re.compile(r"/|/(?:t|tv|host|join|seat|j|J)/.+", re.DOTALL)


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, library: Library) -> None:
        self._app, self._library = app, library
        self._wrong_tokens = RateLimiter(MAX_WRONG_TRIES, PAUSE_MINUTES * 60)
        self._requests = RateLimiter(MAX_REQUESTS, SECONDS)
        self._local_requests = RateLimiter(MAX_LOCAL_REQUESTS, SECONDS)
        self._page_loads = RateLimiter(MAX_PAGE_LOADS_A_MINUTE, 60)
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(HTTPConnection(scope))):
            await reject(refusal, scope, receive, send)
        elif scope["type"] == "websocket" or is_poll(scope):
            await self._hold_socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _hold_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        device = device_of(HTTPConnection(scope))
        if self._sockets[device] >= MAX_SOCKETS:
            await reject(_too_fast(), scope, receive, send)
            return
        self._sockets[device] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets -= Counter([device])

    def _refusal(self, request: HTTPConnection) -> Refusal | None:
        device, token = device_of(request), _token_of(request)
        if token and not self._is_valid(token):
            if not self._wrong_tokens.spend(device):
                return Refusal(
                    "too-often",
                    "Too many wrong links came from this device. Ask for a new link, "
                    "which will work at once.",
                )
            token = ""
        visitor = request.scope[pages.VISITOR] = (device, token)
        if not (self._local_requests if device == LOOPBACK else self._requests).spend(visitor):
            return _too_fast()
        if not PAGE.fullmatch(request.scope["path"]):
            return None
        if not self._page_loads.spend(visitor):
            return _too_fast()
        if not pages.make_room(visitor):
            return Refusal("too-often", "This link is open in too many tabs. Close some of them.")
        return None

    def _is_valid(self, token: str) -> bool:
        library = self._library
        return bool(library.seat(token) or library.is_host(token) or library.invited_to(token))


def _token_of(request: HTTPConnection) -> str:
    if is_api(request.scope):
        return bearer_token(request)
    found = TOKEN_IN_PATH.match(request.scope["path"])
    return found[1] if found else ""


def _too_fast() -> Refusal:
    return Refusal("too-often", "That was too much at once. Wait a minute and try again.")
