"""Limits on live pages: how many one visitor keeps, and how much they send."""

from collections.abc import Callable, Hashable
from typing import Any

from nicegui import Client, core

from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.i18n import _
from tischrunde.web.kit import browser_language, toast

VISITOR = "tischrunde.visitor"
"""The entry of a request's scope that says whose limits it counts against."""
MAX_PAGES = 30
MAX_MESSAGES, SECONDS = 1_000, 10


def make_room(visitor: Hashable) -> bool:
    """Whether the visitor may open a page. If need be, their oldest closed tab is deleted.

    A closed tab lingers in case it returns, and would then reload.
    """
    held = [client for client in Client.instances.values() if _visitor_of(client) == visitor]
    if len(held) < MAX_PAGES:
        return True
    idle = next((client for client in held if not client.has_socket_connection), None)
    if idle is None:
        return False
    # NiceGUI would else delete it a second time, and has no public way to prevent that.
    for task in idle._delete_tasks.values():
        task.cancel()
    idle.delete()
    return True


def limit_messages() -> None:
    """Rate-limit a page's events and error reports, whichever way the socket carries them."""
    messages, warnings = RateLimiter(MAX_MESSAGES, SECONDS), RateLimiter(1, SECONDS)

    def limited(handle: Callable[[str, Any], None]) -> Callable[[str, Any], None]:
        def receive(socket: str, message: Any) -> None:
            if (client := sender_of(message)) is None:
                return
            if messages.spend(visitor := _visitor_of(client)):
                handle(socket, message)
            elif warnings.spend(visitor):
                with client:
                    text = _("That was too much at once. Wait a minute and try again.")
                    toast(browser_language()(text), bad=True)

        return receive

    for kind in ("event", "log"):
        core.sio.on(kind, limited(core.sio.handlers["/"][kind]))


def sender_of(message: object) -> Client | None:
    """The page that a socket's message names, if there is such a page."""
    named = message.get("client_id") if isinstance(message, dict) else None
    return Client.instances.get(str(named))


def _visitor_of(client: Client) -> Hashable:
    visitor: Hashable = client.request.scope.get(VISITOR)
    return visitor
