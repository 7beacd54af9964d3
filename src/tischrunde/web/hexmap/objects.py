"""Doors and fixtures, as the browser draws and names them."""

from collections.abc import Iterator
from typing import Any

from tischrunde.board import Door, Lockable
from tischrunde.engine.objects import AnyObject, Lamp, Pin, Trap
from tischrunde.hexes import hex_at
from tischrunde.i18n import Language
from tischrunde.tabletop.objects.headings import state_text
from tischrunde.tabletop.objects.wording import label


def drawn_object(thing: AnyObject, say: Language) -> dict[str, Any]:
    """Only what shows on the map: no contents or text."""
    words = [say(label(thing)), say(state_text(thing, game_master=False))]
    drawn: dict[str, Any] = {"id": thing.id, "kind": thing.kind, "states": list(_states(thing))}
    if isinstance(thing, Door):
        drawn["at"] = list(hex_at(thing.span.middle))
        drawn["span"] = [*thing.span.a, *thing.span.b]
        drawn["bars"] = thing.see_through
    else:
        drawn["at"] = list(thing.at)
    if isinstance(thing, Lockable):
        drawn["material"] = thing.material.value
    if isinstance(thing, Pin):
        drawn["number"] = thing.number
        words.insert(0, str(thing.number))
    return drawn | {"title": " · ".join(filter(None, words))}


def _states(thing: AnyObject) -> Iterator[str]:
    if isinstance(thing, Lockable):
        if thing.broken:
            yield "broken"
        elif thing.open:
            yield "open"
        elif thing.locked:
            yield "locked"
    if isinstance(thing, Door) and thing.secret and not thing.open:
        yield "secret"
    if isinstance(thing, Trap) and thing.hidden:
        yield "secret"
    if isinstance(thing, Trap) and not thing.armed:
        yield "harmless"
    if isinstance(thing, Lamp) and thing.lit:
        yield "lit"
