"""The game master opens, shuts, locks, reveals and lights things, without a figure."""

from collections.abc import Iterator

from tischrunde.board import Door
from tischrunde.engine import Game, Offer, World
from tischrunde.engine.objects import AnyObject
from tischrunde.i18n import Localizable, _, in_context
from tischrunde.tabletop.objects.events import Change, make_change
from tischrunde.tabletop.objects.handling import Direction, unsuited
from tischrunde.tabletop.objects.lamps import check_switching
from tischrunde.tabletop.objects.locks import require_lock
from tischrunde.tabletop.objects.opening import require_open, require_shut

_LABELS: dict[Change, Localizable] = {
    "reveal": _("Reveal the secret door"),
    "open": in_context("object", "Open"),
    "shut": in_context("object", "Shut"),
    "unlock": in_context("object", "Unlock"),
    "lock": in_context("object", "Lock"),
    "light": in_context("object", "Light"),
    "put-out": in_context("object", "Put out"),
}


class WorkObject(Direction, kind="work-object"):
    """Opening needs no key, and locking also shuts."""

    order = 10
    change: Change

    @classmethod
    def offers(cls, view: World, thing: AnyObject) -> Iterator[Offer]:
        for change, text in _LABELS.items():
            if (command := cls(thing.id, change)).refusal(view) is None:
                yield Offer(label=text, command=command)

    def check(self, world: World) -> None:
        _scene, thing = world.find_object(self.object)
        match self.change:
            case "open":
                require_shut(thing)
            case "shut":
                require_open(thing)
            case "lock" | "unlock":
                require_lock(thing, locked=self.change == "unlock")
            case "reveal" if not (isinstance(thing, Door) and thing.secret):
                raise unsuited(thing)
            case "light" | "put-out":
                check_switching(thing, self.change == "light")

    async def run(self, game: Game[World]) -> None:
        await make_change(game, None, self.change, game.world.find_object(self.object)[1])
