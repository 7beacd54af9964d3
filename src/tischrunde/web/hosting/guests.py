"""The pages that are open on other devices, and a last word to a page before it is cut off."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from nicegui import Client
from starlette.types import Scope

from tischrunde.campaign import Campaign
from tischrunde.i18n import Localizable
from tischrunde.web.address import LOOPBACK, Address, Way, device_of
from tischrunde.web.kit import box, heading, stylesheet, text
from tischrunde.web.kit.page_frame import LANGUAGE
from tischrunde.web.presence import connected_pages

STYLE = Path(__file__).with_name("hosting.css")
FAREWELL_SECONDS = 0.4
"""Time for the last word to leave."""


def connected_devices(campaign: Campaign, address: Address, way: Way) -> int:
    """How many browsers have come to the campaign this way. Some tunnels hide their addresses."""
    # A page that came to an address which is gone still counts as connected for a while.
    hosts = {LOOPBACK, *(network.host for network in address.networks)}
    pages = connected_pages(campaign)
    requests = (page.request for page in pages if page.request.scope["server"][0] in hosts)
    return len(
        {
            (device_of(request), request.headers.get("user-agent"))
            for request in requests
            if address.way_of(request.scope) == way
        }
    )


async def bid_farewell(
    leaving: Callable[[Scope], bool], title: Localizable, advice: Localizable
) -> None:
    """Cover these pages with a message, which goes once they are connected again."""
    for client in tuple(Client.instances.values()):
        if client.has_socket_connection and leaving(client.request.scope):
            _cover(client, title, advice)
    await asyncio.sleep(FAREWELL_SECONDS)


def _cover(client: Client, title: Localizable, advice: Localizable) -> None:
    def uncover() -> None:
        if not cover.is_deleted:
            cover.delete()

    say = client.storage[LANGUAGE]
    with client:
        stylesheet(STYLE)
        with box("farewell") as cover:
            heading(say(title))
            text(say(advice), "muted")
    cover.props["role"] = "alert"
    client.on_connect(uncover)
