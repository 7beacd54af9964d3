"""The requests that carry a page's socket until a WebSocket takes over."""

from nicegui import core
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SOCKET_PATH = "/_nicegui_ws/"


def is_poll(scope: Scope) -> bool:
    return scope["type"] == "http" and bool(scope["path"].startswith(SOCKET_PATH))


async def end_polls() -> None:
    """Close every page's socket, which answers the polls that wait for news."""
    for socket in tuple(core.sio.eio.sockets.values()):
        await socket.close(wait=False)


class WholePollsMiddleware:
    """Drops a poll whose sender has left, over which the socket's library prints a traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not is_poll(scope):
            await self._app(scope, receive, send)
            return
        try:
            unread = [{"type": "http.request", "body": await Request(scope, receive).body()}]
        except ClientDisconnect:
            await Response(status_code=400)(scope, receive, send)
            return

        async def receive_whole() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_whole, send)
