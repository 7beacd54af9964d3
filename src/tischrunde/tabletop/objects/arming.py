"""The game master shows, hides, arms and disarms a trap, without a figure or a check."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from tischrunde.engine import Game, Offer, World, evolve
from tischrunde.engine.objects import AnyObject, Trap
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.objects.events import store
from tischrunde.tabletop.objects.handling import Direction, unsuited

TrapChange: TypeAlias = Literal["reveal", "disarm", "arm", "hide"]

_CHANGES: dict[TrapChange, tuple[Localizable, dict[str, Any]]] = {
    "reveal": (_("Show it to the players"), {"hidden": False}),
    "disarm": (_("Disarm"), {"armed": False}),
    "arm": (_("Arm it again"), {"armed": True}),
    "hide": (_("Hide it again"), {"hidden": True}),
}


class WorkTrap(Direction, kind="work-trap"):
    change: TrapChange

    @classmethod
    def offers(cls, view: World, thing: AnyObject) -> Iterator[Offer]:
        for change, (text, _fields) in _CHANGES.items():
            if (command := cls(thing.id, change)).refusal(view) is None:
                yield Offer(label=text, command=command)

    def _changed(self, world: World) -> Trap:
        _scene, trap = world.find_object(self.object)
        if not isinstance(trap, Trap):
            raise unsuited(trap)
        if (changed := evolve(trap, **_CHANGES[self.change][1])) == trap:
            raise Refusal("no-change", "That would change nothing.")
        return changed

    def check(self, world: World) -> None:
        self._changed(world)

    async def run(self, game: Game[World]) -> None:
        await store(game, None, self._changed(game.world))
