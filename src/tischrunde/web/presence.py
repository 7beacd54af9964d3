"""Which seats have a page open right now."""

from weakref import WeakKeyDictionary

from nicegui import Client

from tischrunde.campaign import Campaign

_PAGES: WeakKeyDictionary[Campaign, dict[Client, str]] = WeakKeyDictionary()


def note_page(campaign: Campaign, seat: str, client: Client) -> None:
    pages = _PAGES.setdefault(campaign, {})
    pages[client] = seat
    client.on_delete(lambda: pages.pop(client, None))


def present_seats(campaign: Campaign) -> set[str]:
    pages = _PAGES.get(campaign, {})
    return {seat for client, seat in pages.items() if client.has_socket_connection}
