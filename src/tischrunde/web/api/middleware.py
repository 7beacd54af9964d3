"""What runs before every route: the token check, the body limit, and refusals as JSON."""

import logging
import sqlite3
from dataclasses import dataclass

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tischrunde.campaign import Campaign, Seat
from tischrunde.campaign.storage.store import why_unreadable
from tischrunde.i18n import Language, Refusal

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 1000 * 1000
STATUS = {
    "no-seat": 401,
    "forbidden": 403,
    "foreign-host": 403,
    "foreign-origin": 403,
    "no-route": 404,
    "too-large": 413,
    "malformed": 422,
    "unknown-record": 422,
    "failed": 422,
    "too-often": 429,
}
CONFLICT = 409
"""The status of any other refusal, such as one by the rules or the state of the game."""


@dataclass(frozen=True)
class Caller:
    campaign: Campaign
    seat: Seat
    say: Language


def bearer_token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def identify(request: Request) -> Caller:
    found = request.app.state.library.seat(bearer_token(request))
    if not found:
        raise Refusal(
            "no-seat", "Send a seat's token as “Authorization: Bearer …”. It ends the table link."
        )
    campaign, seat = found
    wanted = request.headers.get("accept-language") or seat.language
    request.state.say = Language.preferred(wanted, campaign.ruleset.id)
    return Caller(campaign, seat, request.state.say)


class AuthMiddleware:
    """Checks the token before anything else, so that a stranger learns nothing."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] == f"{scope['root_path']}/openapi.json":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            identify(request)
            unread: list[Message] = [{"type": "http.request", "body": await _body(request)}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            # A body is JSON whatever its label, which `curl -d` and urllib get wrong.
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
            headers.append((b"content-type", b"application/json"))
            await self._app({**scope, "headers": headers}, replay, send)
        except ClientDisconnect:
            return
        except Exception as error:
            await (await error_response(request, error))(scope, receive, send)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Refusal("too-large", "A request may hold 1 MB at most.")
    try:
        # Stricter than the routes' parser: no NaN, half a surrogate pair or endless nesting.
        from_json(body or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise Refusal("malformed", "The body is not JSON ({cause}).", cause=str(error)) from None
    return bytes(body)


async def error_response(request: Request, error: Exception) -> JSONResponse:
    from tischrunde.web.api.schemas import Refused  # The start does not wait for the schemas.

    refusal = _as_refusal(error)
    fallback = Language.preferred(request.headers.get("accept-language"))
    say = getattr(request.state, "say", fallback)
    status = STATUS.get(refusal.code, CONFLICT)
    return JSONResponse(
        Refused(code=refusal.code, text=say(refusal)).model_dump(),
        status,
        {"WWW-Authenticate": "Bearer"} if refusal.code == "no-seat" else None,
    )


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        place = ".".join(map(str, error.errors()[0]["loc"]))
        return Refusal(
            "malformed", "The value for “{place}” is missing or not allowed.", place=place
        )
    if isinstance(error, HTTPException):
        return Refusal("no-route", "There is no such route. /api/openapi.json lists them.")
    if isinstance(error, sqlite3.Error):
        return why_unreadable(error)
    log.error("A request could not be carried out", exc_info=error)
    return Refusal("failed", "The table could not carry that out. Check the values that you sent.")
