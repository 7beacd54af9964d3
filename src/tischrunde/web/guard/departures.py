"""Requests whose sender leaves before the answer has begun."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

UNANSWERED = "No response returned."


class QuietDeparturesMiddleware:
    """A file's response then just ends, which NiceGUI's middleware raises as an error."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        left = False

        async def noting_receive() -> Message:
            nonlocal left
            message = await receive()
            left |= message["type"] == "http.disconnect"
            return message

        try:
            await self._app(scope, noting_receive, send)
        except RuntimeError as error:
            if not (left and str(error) == UNANSWERED):
                raise
