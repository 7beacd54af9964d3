"""The course of an attack that was named with a move, from its target to its damage."""

from collections.abc import Iterable
from functools import partial

from tischrunde.dice import Throw
from tischrunde.engine import Command, FigureId, Game, roll
from tischrunde.rulesets.kerr.attacks import (
    AttackBegun,
    AttackPlan,
    FoundNoTarget,
    another_target,
    come_out,
    resolve,
)
from tischrunde.rulesets.kerr.dodging import offer_dodge
from tischrunde.rulesets.kerr.world import Intent, World
from tischrunde.tabletop.walking import enemies
from tischrunde.wording import Refusal

TARGET_LOST = ("target-gone", "out-of-reach")


class FollowUp(Command[World]):
    """The attack that a figure owes after its move. The rules begin it when it is due."""

    sender = "rules"
    figure: FigureId

    @property
    def occupies(self) -> str:
        return self.figure

    def plan(self, world: World, target: FigureId, intent: Intent) -> AttackPlan:
        raise NotImplementedError

    async def attack(self, game: Game[World], target: FigureId, intent: Intent) -> None:
        """One attempt at one target. A refusal in `TARGET_LOST` leads to another target."""
        planner = partial(self.plan, target=target, intent=intent)
        await offer_dodge(game, target, planner)
        await self.land(game, *await roll(lambda: planner(game.world)))

    async def land(self, game: Game[World], attack: AttackPlan, throw: Throw) -> None:
        await resolve(game, attack, throw)

    async def run(self, game: Game[World]) -> None:
        intent = game.world.fighting.intents[self.figure]
        await AttackBegun(self.figure)
        await come_out(game, self.figure)
        target = intent.target
        while target := target or await another_target(
            self.figure, lambda: list(self._targets(game.world, intent))
        ):
            try:
                return await self.attack(game, target, intent)
            except Refusal as refusal:
                if refusal.code not in TARGET_LOST:
                    raise
                target = None
        return await FoundNoTarget(self.figure)

    def _targets(self, world: World, intent: Intent) -> Iterable[FigureId]:
        for enemy in enemies(world, world.figure(self.figure)):
            try:
                self.plan(world, enemy.id, intent)
            except Refusal:
                continue
            yield enemy.id
