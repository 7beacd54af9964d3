"""What a page's socket receives, by polling and over its WebSocket."""

from contextlib import suppress

from playwright.sync_api import Error


def is_poll(request):
    return "/_nicegui_ws/" in request.url


def record(page):
    """Gives a list that grows by every message from now on."""
    messages = []

    def note_poll(request):
        with suppress(Error):  # The page has been left or closed since.
            if is_poll(request):
                messages.append(request.response().text())

    def note_frame(frame):
        messages.append(str(frame))

    page.on("requestfinished", note_poll)
    page.on("websocket", lambda socket: socket.on("framereceived", note_frame))
    return messages
