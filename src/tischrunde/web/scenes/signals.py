"""Pings and rulers, which reach every screen of a campaign and are kept nowhere."""

from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.hexes import Hex, distance
from tischrunde.tabletop.walking import hexes
from tischrunde.web.hexmap import HexMap
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Language

_MAPS: WeakKeyDictionary[Campaign, dict[HexMap, Language]] = WeakKeyDictionary()


def listen(sitting: Sitting, hex_map: HexMap) -> None:
    maps = _MAPS.setdefault(sitting.campaign, {})
    maps[hex_map] = sitting.say
    hex_map.client.on_delete(lambda: maps.pop(hex_map, None))


def point(sitting: Sitting, start: Hex, end: Hex) -> None:
    if sitting.library.seat(sitting.seat.token) is None or sitting.seat.is_screen:
        return
    far = hexes(distance(start, end)) if start != end else ""
    for hex_map, say in tuple(_MAPS.get(sitting.campaign, {}).items()):
        if not hex_map.is_deleted and hex_map.client.has_socket_connection:
            hex_map.signal(start, end, say(far))
