"""Pings and rulers, which reach every screen of a campaign and are kept nowhere."""

from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Language
from tischrunde.tabletop.map.walking import hexes_text
from tischrunde.web.hexmap import HexMap
from tischrunde.web.session import PageSession

_MAPS: WeakKeyDictionary[Campaign, dict[HexMap, Language]] = WeakKeyDictionary()


def listen(session: PageSession, hex_map: HexMap) -> None:
    maps = _MAPS.setdefault(session.campaign, {})
    maps[hex_map] = session.say
    hex_map.client.on_delete(lambda: maps.pop(hex_map, None))


def point(session: PageSession, start: Hex, end: Hex) -> None:
    if session.library.seat(session.seat.token) is None or session.seat.is_screen:
        return
    far = hexes_text(distance(start, end)) if start != end else ""
    for hex_map, say in tuple(_MAPS.get(session.campaign, {}).items()):
        if not hex_map.is_deleted and hex_map.client.has_socket_connection:
            hex_map.signal(start, end, say(far))
