"""The course of an attack that was named with a move, from its target to its damage."""

from collections.abc import Iterable
from functools import cache
from typing import ClassVar

from tischrunde.dice import Throw
from tischrunde.engine import FigureCommand, FigureId, Game, choose, roll
from tischrunde.engine.records import Record
from tischrunde.engine.world import no_fight
from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.combat.attacks import AttackBegun, AttackPlan, resolve
from tischrunde.rulesets.kerr.rules.combat.dodging import Planner, offer_dodge
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import FireChoice, HeldFire, friends_in_line
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.combat.targets import FoundNoTarget, another_target, come_out
from tischrunde.tabletop.map.walking import enemies

TARGET_LOST = ("target-gone", "out-of-reach", "no-sight", "line-blocked", "no-last-shot")


class FollowUp(FigureCommand[World]):
    """The attack that a figure owes after its move. The rules begin it when it is due."""

    sender = "rules"
    follows: ClassVar[str]
    """The kind of the action that it belongs to."""

    @staticmethod
    @cache
    def after(deed: str) -> "type[FollowUp]":
        kinds = (record for record in Record.named if issubclass(record, FollowUp))
        return next(kind for kind in kinds if kind.follows == deed)

    def plan(self, world: World, target: FigureId, intent: Intent) -> AttackPlan:
        raise NotImplementedError

    def planner(self, target: FigureId, intent: Intent) -> Planner:
        def plan(world: World) -> AttackPlan:
            if world.fight is None:
                raise no_fight()
            return self.plan(world, target, intent)

        return plan

    async def attack(self, game: Game[World], target: FigureId, intent: Intent) -> None:
        """One attempt at one target. A refusal in `TARGET_LOST` leads to another target."""
        planner = self.planner(target, intent)
        await offer_dodge(game, target, planner)
        await self.land(game, *await roll(lambda: planner(game.world)))

    async def land(self, game: Game[World], attack: AttackPlan, throw: Throw) -> None:
        await resolve(game, attack, throw)

    async def run(self, game: Game[World]) -> None:
        intent = game.world.fighting.intents[self.figure]
        await AttackBegun(self.figure)
        target = intent.target
        while target := target or await another_target(
            self.figure, lambda: list(self._targets(game.world, intent))
        ):
            try:
                if intent.past is not None and await self._holds_fire(game, target, intent):
                    return await HeldFire(self.figure)
                await come_out(game, self.figure)
                return await self.attack(game, target, intent)
            except Refusal as refusal:
                if refusal.code not in TARGET_LOST:
                    raise
                target = None
        return await FoundNoTarget(self.figure)

    async def _holds_fire(self, game: Game[World], target: FigureId, intent: Intent) -> bool:
        """Asks only if a friend is in the line whom the shooter has not reckoned with."""

        def plan() -> FireChoice | None:
            friends = friends_in_line(game.world, self.figure, target)
            if set(friends) <= set(intent.past or ()):
                return None
            self.planner(target, intent)(game.world)  # Nobody is asked about an impossible shot.
            return FireChoice(
                by=(self.figure,), options=("shoot", "hold"), target=target, friends=friends
            )

        return await choose(plan) == "hold"

    def _targets(self, world: World, intent: Intent) -> Iterable[FigureId]:
        for enemy in enemies(world, world.figure(self.figure)):
            try:
                self.plan(world, enemy.id, intent)
            except Refusal:
                continue
            yield enemy.id
