"""Leaving a fight by fleeing off the map or by surrendering. § none: our ruling"""

from collections.abc import Iterator

from tischrunde.engine import Game, Offer, Waivable
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, walker
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat.leaving import Fled, Surrendered, require_edge


class Flee(Action, kind="flee"):
    """Running to the map's edge and over it, which costs one more MA."""

    pace = Pace.FULL
    in_contact = InContact.FORBIDDEN
    rank = Rank(edge=10, other=140)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.situation == "edge" or not tap.path:
            yield cls(tap.figure.id, path=tap.path)

    def check_move(self, world: World, figure: Figure) -> None:
        super().check_move(world, figure)
        price = walker(world, figure).price(self.path) + 1
        if figure.stance != "standing" or price > self.pace.allowance(world, figure):
            raise Waivable("too-far", "There is no move left for the step off the map.")

    def check_after_move(self, world: World, figure: Figure) -> None:
        require_edge(world, figure)

    def ends_upright(self, figure: Figure) -> bool:
        return False

    async def perform(self, game: Game[World]) -> None:
        await Fled(self.figure)

    def describe(self, world: World) -> Offer:
        title = _("{name} flees", name=world.figures[self.figure])
        return Offer(label=_("Flee"), command=self, title=title, minor=not self.path)


class Surrender(Action, kind="surrender"):
    pace = Pace.NONE
    in_contact = InContact.STAY
    rank = Rank(other=150)

    async def perform(self, game: Game[World]) -> None:
        await Surrendered(self.figure)

    def describe(self, world: World) -> Offer:
        title = _("{name} surrenders", name=world.figures[self.figure])
        return Offer(label=_("Surrender"), command=self, title=title, minor=True)
