"""A group's own manoeuvre, which costs the round's action. § none: table tool

At a neighbouring enemy it is tried in the melee, like a blow. Any other is also possible after a
move, like a shot.
"""

from collections.abc import Iterator
from typing import Self

from tischrunde.engine import FigureId, Game, Offer, Waivable
from tischrunde.i18n import Refusal
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Step, Tap
from tischrunde.rulesets.alpha.rules.combat.phases import allowance, walker
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.map.walking import enemies
from tischrunde.tabletop.mechanisms.manoeuvres import Attempt, manoeuvres_of, suits
from tischrunde.tabletop.mechanisms.reaching import way_into_reach


class DoManoeuvre(Step, kind="manoeuvre"):
    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank(approach=45, walk=45, mount=45, melee=45)

    manoeuvre: str
    target: FigureId | None = None

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.figure, self.manoeuvre, self.target)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Each at the tapped figure, or else at the first enemy on whom it is possible."""
        world, own = tap.world, tap.figure
        if not world.tables.manoeuvres:
            return
        tapped = tap.target or next((f for f in world.on_map if f.at == tap.at), None)
        others = [tapped] if tapped else [] if tap.at else tap.by_preference(enemies(world, own))
        for row in manoeuvres_of(world.tables, own):
            found = [cls._at(tap, row, other) for other in others if suits(world, row, own, other)]
            if row.target == "self" and not tapped:
                found = [cls(own.id, row.key, path=tap.path)]
            yield from [action for action in found if not action.refusal(world)][:1]

    @classmethod
    def _at(cls, tap: Tap, row: Manoeuvre, other: Figure) -> Self:
        if other is tap.figure:
            return cls(other.id, row.key)
        moves = tap.world.fighting.phase is Phase.MOVE
        path = way_into_reach(tap.pathfinder, other, row.reach) if moves else ()
        return cls(tap.figure.id, row.key, other.id, path=path)

    def check(self, world: World) -> None:
        super().check(world)
        row, figure = self.attempt.row(world), world.figures[self.figure]
        moved = world.fighting.moved.get(self.figure, 0)
        moved += walker(world, figure).survey(self.path)[0]
        allowed = allowance(world, figure) * {"none": 0, "half": 1, "full": 2}[row.move] // 2
        if moved > allowed and row.move != "full" and not self.overrule:
            raise Waivable(
                "too-far",
                "The way costs {price}, and {name} can move {allowed}.",
                price=moved,
                name=figure,
                allowed=allowed,
            )

    def check_after_move(self, world: World, figure: Figure) -> None:
        self.attempt.check(world)
        row = self.attempt.row(world)
        if row.target == "enemy" and row.reach == 1 and world.fighting.phase is Phase.MOVE:
            raise Refusal("not-now", "“{what}” belongs to the melee.", what=row)

    async def perform(self, game: Game[World]) -> None:
        await self.attempt.run(game, awaited=False)

    def describe(self, world: World) -> Offer:
        return self.attempt.offer(self.after_move(world), self)
