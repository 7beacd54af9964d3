"""A figure's turn in the melee phase: striking a blow, or letting it go by.

§ Initiative und Reihenfolge
"""

from collections.abc import Iterator

from tischrunde.engine import Event, FigureCommand, FigureId, Game, Offer
from tischrunde.i18n import Refusal, _, in_context
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Step, Tap
from tischrunde.rulesets.alpha.rules.combat.attack import attack, with_preview
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack
from tischrunde.rulesets.alpha.rules.combat.phases import (
    TookTurn,
    bystander_beside,
    require_action,
    require_turn,
    within_a_blow,
)
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, sidearms
from tischrunde.rulesets.alpha.rules.magic.casting import fight_while_casting, with_spell_risk
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.targets import FoundNoTarget, choose_another_target
from tischrunde.tabletop.map.walking import Moved, natural_facing


class Strike(Action, FigureCommand[World], kind="strike"):
    phases = (Phase.MELEE,)
    rank = Rank(melee=10)
    target: FigureId

    def check(self, world: World) -> None:
        require_action(world, require_turn(world, self.figure, *self.phases))
        plan_attack(world, self.figure, self.target, "strike")

    async def run(self, game: Game[World]) -> None:
        await _strike(game, self.figure, self.target, awaited=False)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """A blow at each neighbour. Drawing a weapon comes before striking with bare hands."""
        own = tap.figure
        yield from (ChangeWeapon(own.id, weapon) for weapon in sidearms(tap.world.tables, own))
        yield from (
            cls(own.id, enemy.id) for enemy in tap.by_preference(within_a_blow(tap.world, own))
        )
        if tap.target and bystander_beside(tap.world, own, tap.target.id):
            yield cls(own.id, tap.target.id)

    def offer(self, world: World) -> Offer:
        label = in_context("action", "Attack")
        offer = Offer(label=label, command=self, refusal=self.refusal(world))
        return with_preview(world, with_spell_risk(world, offer), self.target, "strike")


class StrikeAsPlanned(FigureCommand[World], kind="strike-as-planned"):
    """The blow that a declaration or a move has named ahead."""

    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        target = game.world.fighting.plans[self.figure].target
        await _strike(game, self.figure, target, awaited=True)


async def _strike(
    game: Game[World], figure: FigureId, target: FigureId | None, awaited: bool
) -> None:
    """Spends the action and attacks: another neighbour, if the target is gone."""

    def near() -> list[FigureId]:
        return [enemy.id for enemy in within_a_blow(game.world, game.world.figure(figure))]

    def in_reach(key: FigureId | None) -> bool:
        return key in near() or bystander_beside(game.world, game.world.figure(figure), key)

    await TookTurn(figure, spends_action=True)
    await fight_while_casting(game, figure)
    if not game.world.figure(figure).up:  # Felled by a miscast.
        return None
    while target := target if in_reach(target) else await choose_another_target(figure, near):
        own, other = game.world.figures[figure], game.world.figures[target]
        await Planned(figure, Plan("strike", target))
        await Moved(figure, (), natural_facing(game.world, own, (), other))
        try:
            return await attack(game, figure, target, "strike", awaited=awaited)
        except Refusal as refusal:
            if refusal.code not in ("target-gone", "friend", "out-of-reach"):
                raise
            target = None
    return await FoundNoTarget(figure)


class Planned(Event[World], kind="planned"):
    figure: FigureId
    plan: Plan

    def apply(self, world: World) -> World:
        return world.with_fight(plans={**world.fighting.plans, self.figure: self.plan})

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)


class Pass(Step, kind="pass"):
    """Letting the melee go by, which for a caster is keeping to the spell."""

    spends_action = False
    phases = (Phase.MELEE,)
    rank = Rank(casting=10, melee=60)

    def describe(self, world: World) -> Offer:
        name = world.figures[self.figure]
        if self.figure in world.fighting.casting:
            title = _("{name} keeps to the spell", name=name)
            return Offer(label=_("Keep casting"), command=self, title=title)
        title = _("{name} stays and does nothing", name=name)
        return Offer(label=_("Do nothing"), command=self, title=title, minor=True)
