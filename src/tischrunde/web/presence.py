"""Which seats have a page open right now."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from nicegui import Client, ui

from tischrunde.campaign import Campaign
from tischrunde.campaign.subscribers import Subscribers
from tischrunde.engine import FigureId

POLL_SECONDS = 1.0
"""How often an open dialog looks who is connected."""
_PAGES: WeakKeyDictionary[Campaign, dict[Client, str]] = WeakKeyDictionary()
_WATCHERS: WeakKeyDictionary[Campaign, Subscribers] = WeakKeyDictionary()


def note_page(campaign: Campaign, seat: str, client: Client) -> None:
    _PAGES.setdefault(campaign, {})[client] = seat
    client.on_connect(lambda: _announce(campaign))
    client.on_disconnect(lambda: _announce(campaign))
    client.on_delete(lambda: forget_page(campaign, client))


def forget_page(campaign: Campaign, client: Client) -> None:
    _PAGES.get(campaign, {}).pop(client, None)


def on_coming_and_going(campaign: Campaign, callback: Callable[[], None]) -> None:
    """Call back whenever a page connects or disconnects, as long as the present page lasts."""
    client = ui.context.client

    def in_own_page() -> None:
        with client:
            callback()

    client.on_delete(_WATCHERS.setdefault(campaign, Subscribers()).add(in_own_page))


def _announce(campaign: Campaign) -> None:
    if campaign in _WATCHERS:
        _WATCHERS[campaign].notify()


def connected_pages(campaign: Campaign) -> dict[Client, str]:
    """Each connected page of the campaign, with its seat."""
    pages = _PAGES.get(campaign, {})
    return {client: seat for client, seat in pages.items() if client.has_socket_connection}


def present_seats(campaign: Campaign) -> set[str]:
    return set(connected_pages(campaign).values())


def unattended_figures(campaign: Campaign) -> set[FigureId]:
    """The players' figures for which no page is connected, and no bot plays."""
    present, players = present_seats(campaign), [s for s in campaign.seats if s.is_player]
    played = {figure for seat in players for figure in seat.figures}
    played -= {figure for seat in players if seat.id in present for figure in seat.figures}
    known = played & campaign.world.figures.keys()
    return {figure for figure in known if campaign.bots.temper_of(figure) is None}
