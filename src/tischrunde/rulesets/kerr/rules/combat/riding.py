"""Mounting and dismounting. § Wie man neue Sachen lernt § none: our ruling"""

from collections.abc import Iterator

from tischrunde.engine import FigureId, Game, Offer, Waivable, evolve, roll
from tischrunde.i18n import Joined, _
from tischrunde.rulesets.kerr.rules.character.gear import RIDING
from tischrunde.rulesets.kerr.rules.checks import CheckPlan
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Acted,
    Action,
    InContact,
    Pace,
    StandBy,
    movement,
)
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.skills.using import plan_skill, record_check
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.map import riding


class Mount(Action, kind="mount"):
    """Going up to a creature and getting on. In a fight, that takes a check without the skill."""

    pace = Pace.HALF
    in_contact = InContact.FORBIDDEN
    outside_fights = True
    rank = Rank(mount=10, other=132)

    target: FigureId

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.path:
            return
        mounts = riding.free_mounts(tap.world, tap.figure)
        for mount in mounts[:1] if tap.situation == "other" else mounts:
            if tap.situation == "other" or mount.id == tap.target.id:
                stays = mount.at is None or tap.engaged
                yield cls(
                    tap.figure.id, mount.id, path=() if stays else tap.pathfinder.next_to(mount)
                )

    def plan(self, world: World) -> CheckPlan | None:
        skilled = RIDING in world.figure(self.figure).skills
        if world.fight is None or skilled or not world.tables.rulings.mounting_check:
            return None
        return plan_skill(world, self.figure, RIDING)

    def check_after_move(self, world: World, figure: Figure) -> None:
        mount = world.figure(self.target)
        riding.check_mounting_beside(world, figure, mount, overrule=self.overrule)
        for one in (figure, mount):
            if one.stance != "standing" and not self.overrule:
                raise Waivable("down", "{name} has to stand up before moving.", name=one)

    def final_facing(self, world: World) -> int:
        mount = world.figures.get(self.target)
        return mount.facing if mount and self.facing is None else super().final_facing(world)

    async def perform(self, game: Game[World]) -> None:
        if self.plan(game.world):
            plan, throw = await roll(lambda: plan_skill(game.world, self.figure, RIDING))
            result = plan.result(throw)
            await record_check(game, self.figure, RIDING, result, counts=True, question="")
            if not result.grade.succeeds:
                return
            # Others have acted while the dice were in hand.
            self.check_after_move(game.world, game.world.figure(self.figure))
        await riding.get_on(game, self.figure, self.target)

    def describe(self, world: World) -> Offer:
        rider, mount = world.figures[self.figure], world.figures.get(self.target)
        offer = riding.mounting_offer(world, self, mount)
        if mount is None:
            return offer
        plan, seated = self.plan(world), world.replace(mounts={rider.id: mount.id})
        speed = _("MA {ma} in the saddle", ma=movement(seated, rider))
        return evolve(
            offer,
            detail=Joined((speed, plan.explained(world) if plan else None), " · "),
            chance=plan.check.success if plan else None,
        )


class Dismount(Action, kind="dismount"):
    """Getting off, which also uses up the mount's turn."""

    pace = Pace.HALF
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank(other=134)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.figure.id in tap.world.mounts:
            yield cls(tap.figure.id, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        riding.check_dismounting(world, figure)

    async def perform(self, game: Game[World]) -> None:
        mount = await riding.get_off(game, self.figure)
        if game.world.fight:
            await Acted(mount, Intent(StandBy.kind))

    def describe(self, world: World) -> Offer:
        return riding.dismounting_offer(world, self)
