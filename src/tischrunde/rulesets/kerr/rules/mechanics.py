"""KERR's part in a group's own effects and manoeuvres. § none: table tool"""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde import engine
from tischrunde.dice import Dice, Throw
from tischrunde.engine import FigureId, Game
from tischrunde.hexes import distance
from tischrunde.i18n import Name
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulesets.kerr.rules.character.gear import (
    Modifier,
    can_wield,
    melee_weapon,
    protection,
)
from tischrunde.rulesets.kerr.rules.checks import CheckPlan
from tischrunde.rulesets.kerr.rules.combat.actions import flies, walker
from tischrunde.rulesets.kerr.rules.combat.attack_records import Manner
from tischrunde.rulesets.kerr.rules.combat.attacks import lose_weapon, plan_attack
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, apply_loss
from tischrunde.rulesets.kerr.rules.combat.melee import plan_blow
from tischrunde.rulesets.kerr.rules.combat.stances import KnockedDown
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.improvising import Harmed
from tischrunde.rulesets.kerr.rules.skills.called_checks import CHECKS, KerrChecks
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.checks.kinds import Outcome
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.map.walking import Walker
from tischrunde.tabletop.mechanisms.mechanics import Hits, Mechanics


class KerrMechanics(Mechanics[World]):
    checks: ClassVar[KerrChecks] = CHECKS

    def ground(self, world: World, figure: engine.Figure) -> Walker:
        return walker(world, world.figures[figure.id])

    def protection(self, world: World, figure: FigureId) -> int:
        return protection(world.tables, world.figures[figure])

    def hits(self, world: World, attacker: Figure, target: Figure) -> Hits:
        """A shot counts as one from the next hex."""
        shoots = self.shoots(world, attacker)
        weapon = attacker.weapon if shoots else melee_weapon(world.tables, attacker)
        plan = plan_blow(world, attacker, target, weapon, "shoot" if shoots else "strike")
        return Hits.among(plan.losses(world), plan.check.success, plan.blow.delivery)

    def shoots(self, world: World, figure: Figure) -> bool:
        row = world.tables.weapons.get(figure.weapon or "")
        return row is not None and row.missile and can_wield(world.tables, figure, row)

    async def lose(self, game: Game[World], figure: FigureId, damage: Damage) -> None:
        await apply_loss(game, figure, Harmed(figure, damage.loss, "", damage))

    def can_fall(self, world: World, figure: engine.Figure) -> bool:
        """Riders, their mounts and flyers cannot be knocked down."""
        own = world.figures[figure.id]
        mounted = own.id in world.mounts or world.rider_of(own.id)
        return own.stance != "lying" and not (mounted or flies(world, own))

    async def knock_down(self, game: Game[World], figure: FigureId) -> None:
        await KnockedDown(figure)

    async def disarm(self, game: Game[World], figure: FigureId) -> None:
        await lose_weapon(game, figure, game.world.figures[figure].weapon or "", destroyed=False)

    def attack_roll(
        self, world: World, figure: FigureId, target: FigureId, row: Manoeuvre
    ) -> CheckPlan:
        """As for a blow, or from further off as for a throw."""
        own, other = world.figures[figure], world.figures[target]
        far = distance(own.hex, other.hex)
        modifiers = (
            Modifier(row.modifier, "situation", label=row.name),
            Modifier(world.tables.rulings.range_modifier(far, True) if far > 1 else 0, "range"),
        )
        weapon = own.weapon if row.weapons else None
        manner: Manner = "throw" if far > 1 and weapon is None else "strike"
        plan = plan_attack(world, own, other, manner, weapon, Blow(Dice()), modifiers)
        return CheckPlan(by=plan.by, dice=plan.dice, aptitude=plan.aptitude, check=plan.check)

    def named_modifiers(self, plan: CheckPlan) -> Iterable[tuple[Name, int]]:
        return ((each.label, each.value) for each in plan.aptitude.modifiers if each.label)

    def attack_outcome(self, plan: CheckPlan, throw: Throw) -> Outcome:
        return CHECKS.outcome(plan, throw)


MECHANICS = KerrMechanics()
