"""Handling each event of a page once and in order, however often a broken link has it sent."""

from typing import Any

from nicegui import Client, app, core

from tischrunde.web.guard.pages import sender_of
from tischrunde.web.kit.fields import HANDLED
from tischrunde.web.kit.redrawn import successor


def handle_events_once() -> None:
    """A page numbers its events, and repeats them until it is told that they were handled."""
    handle = core.sio.handlers["/"]["event"]

    def receive(socket: str, event: Any) -> int:
        if (client := sender_of(event)) is None:
            return 0
        handled: int = client.storage.get(HANDLED, 0)
        if "serial" in event:
            if event["serial"] != handled + 1 or not client.has_socket_connection:
                return handled
            handled = client.storage[HANDLED] = handled + 1
        try:
            handle(socket, event)
        except Exception as error:  # Unconfirmed, it would hold up the events behind it.
            app.handle_exception(error)
        return handled

    core.sio.on("event", receive)


def forward_late_taps() -> None:
    """Give a tap on a button that has been redrawn to the same button in the new drawing."""
    handle = core.sio.handlers["/"]["event"]

    def receive(socket: str, event: dict[str, Any]) -> None:
        client, element = Client.instances[event["client_id"]], event.get("id")
        gone = isinstance(element, int) and element not in client.elements
        if gone and (same := successor(client, element, event.get("listener_id"))):
            event = event | {"id": same.element, "listener_id": same.listener}
        handle(socket, event)

    core.sio.on("event", receive)
