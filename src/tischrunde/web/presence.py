"""Which seats have a page open right now."""

from weakref import WeakKeyDictionary

from nicegui import Client

from tischrunde.campaign import Campaign
from tischrunde.engine import FigureId

POLL_SECONDS = 1.0
"""Coming and going changes nothing in the campaign, so nothing announces it."""
_PAGES: WeakKeyDictionary[Campaign, dict[Client, str]] = WeakKeyDictionary()


def note_page(campaign: Campaign, seat: str, client: Client) -> None:
    _PAGES.setdefault(campaign, {})[client] = seat
    client.on_delete(lambda: forget_page(campaign, client))


def forget_page(campaign: Campaign, client: Client) -> None:
    _PAGES.get(campaign, {}).pop(client, None)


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
