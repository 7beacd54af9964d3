"""When a ruling decides something, for the questions that both rule texts leave open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from tischrunde.board import Terrain
from tischrunde.engine import Event
from tischrunde.i18n import Localizable, _
from tischrunde.playtest.happenings import Happening
from tischrunde.tabletop.checks.deeds import DeedDone
from tischrunde.tabletop.checks.opposed import Contended
from tischrunde.tabletop.combat.initiative import InitiativeRolled
from tischrunde.tabletop.exploring.searching import SearchBegun
from tischrunde.tabletop.exploring.traps import DisarmingTried
from tischrunde.tabletop.inventory.trade import Sold
from tischrunde.tabletop.map.riding import Mounted
from tischrunde.tabletop.map.walking import Moved
from tischrunde.tabletop.objects.breaking import ObjectStruck
from tischrunde.tabletop.objects.events import ObjectHandled
from tischrunde.tabletop.objects.locks import LockPicked

E = TypeVar("E", bound=Event[Any])
Turn: TypeAlias = Sequence[Event[Any]]
"""The earlier events of the same turn of a fight."""
DIFFICULT = (Terrain.ROUGH, Terrain.FOREST, Terrain.WATER)


@dataclass(frozen=True)
class Occasion:
    """The events in which a ruling decides something. `counts` says that in the report's words."""

    counts: Localizable
    events: tuple[type[Event[Any]], ...]
    test: Callable[[Any, Happening[Any], Turn], object] = lambda _event, _happening, _turn: True

    def arises(self, happening: Happening[Any], turn: Turn) -> bool:
        event = happening.event
        return isinstance(event, self.events) and bool(self.test(event, happening, turn))


def each(counts: Localizable, *events: type[Event[Any]]) -> Occasion:
    return Occasion(counts, events)


def when(
    counts: Localizable, event: type[E], test: Callable[[E, Happening[Any]], object]
) -> Occasion:
    return Occasion(counts, (event,), lambda found, happening, _turn: test(found, happening))


def in_a_fight(_event: Event[Any], happening: Happening[Any]) -> bool:
    return happening.before.fight is not None


def chosen_in_a_fight(event: Event[Any], happening: Happening[Any]) -> bool:
    """Whether a move caused it, and not the game master or the clearing up after a fight."""
    return in_a_fight(event, happening) and not happening.directed


def _over_difficult_ground(move: Moved, happening: Happening[Any]) -> bool:
    if not chosen_in_a_fight(move, happening) or not move.path:
        return False
    board = happening.before.around(move.figure).board
    return any(board.terrain(step) in DIFFICULT for step in move.path)


SHARED = {
    "initiative": when(_("ties for the initiative"), InitiativeRolled, lambda e, _h: e.again),
    "terrain": when(_("moves over difficult ground in a fight"), Moved, _over_difficult_ground),
    "deeds": when(_("deeds in a fight"), DeedDone, in_a_fight),
    "opposed_checks": each(_("opposed checks"), Contended),
    "riding": when(_("times that a figure mounted"), Mounted, lambda e, _h: e.told),
    "resale": when(_("sales of wares"), Sold, lambda e, _h: e.thing is None),
    "breaking": each(_("blows at doors and chests"), ObjectStruck),
    "handling": when(_("objects handled in a fight"), ObjectHandled, in_a_fight),
    "picking_locks": each(_("tries at picking a lock"), LockPicked),
    "searching": each(_("searches, and tries at disarming a trap"), SearchBegun, DisarmingTried),
}
