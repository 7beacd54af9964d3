"""Pings and rulers, which reach every screen that shows the same scene, and are kept nowhere."""

from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.hexes import Hex, distance
from tischrunde.tabletop.map.walking import hexes_text
from tischrunde.web.hexmap import HexMap
from tischrunde.web.session import PageSession

_MAPS: WeakKeyDictionary[Campaign, dict[HexMap, PageSession]] = WeakKeyDictionary()


def listen(session: PageSession, hex_map: HexMap) -> None:
    maps = _MAPS.setdefault(session.campaign, {})
    maps[hex_map] = session
    hex_map.client.on_delete(lambda: maps.pop(hex_map, None))


def point(session: PageSession, start: Hex, end: Hex) -> None:
    if session.library.seat(session.seat.token) is None or session.seat.is_screen:
        return
    far = hexes_text(distance(start, end)) if start != end else ""
    for hex_map, other in tuple(_MAPS.get(session.campaign, {}).items()):
        listening = not hex_map.is_deleted and hex_map.client.has_socket_connection
        if listening and other.view.shown == session.view.shown:
            hex_map.signal(start, end, other.say(far))
