"""Alpha's part in a group's own effects and manoeuvres. § none: table tool"""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde import engine
from tischrunde.dice import Grade, SaveGrade, Throw
from tischrunde.engine import FigureId, Game, Roll, evolve
from tischrunde.i18n import Name
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulesets.alpha.rules.called_checks import CHECKS, AlphaChecks
from tischrunde.rulesets.alpha.rules.character.derived import worn_armour
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    AttackPlan,
    Manner,
    Part,
    plan_numbers,
    shoots,
    total,
)
from tischrunde.rulesets.alpha.rules.combat.phases import walker
from tischrunde.rulesets.alpha.rules.combat.weapons import Disarmed
from tischrunde.rulesets.alpha.rules.combat.wounds import hurt
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.checks.kinds import Outcome
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.map.walking import Walker
from tischrunde.tabletop.mechanisms.mechanics import Hits, Mechanics


class AlphaMechanics(Mechanics[World]):
    checks: ClassVar[AlphaChecks] = CHECKS

    def ground(self, world: World, figure: engine.Figure) -> Walker:
        return walker(world, world.figures[figure.id])

    def protection(self, world: World, figure: FigureId) -> int:
        return worn_armour(world.tables, world.figures[figure])

    def after_partial_save(self, world: World, amount: int) -> int:
        return world.tables.rulings.after_save(amount, SaveGrade.PARTIAL)

    def hits(self, world: World, attacker: Figure, target: Figure) -> Hits:
        manner: Manner = "shoot" if self.shoots(world, attacker) else "strike"
        plan = plan_numbers(world, attacker, target, manner, attacker.weapon)
        return Hits.among(plan.losses(), plan.chance, plan.delivery)

    def shoots(self, world: World, figure: Figure) -> bool:
        return shoots(world.tables, figure)

    async def lose(self, game: Game[World], figure: FigureId, damage: Damage) -> None:
        await hurt(game, figure, damage.loss, damage=damage)

    async def disarm(self, game: Game[World], figure: FigureId) -> None:
        await Disarmed(figure, game.world.figures[figure].weapon or "")

    def attack_roll(
        self, world: World, figure: FigureId, target: FigureId, row: Manoeuvre
    ) -> AttackPlan:
        """As for a blow, or from further off as for a shot. It needs a roll even on a caster."""
        own, other = world.figures[figure], world.figures[target]
        weapon = own.weapon if row.weapons else None
        thrown = weapon is None and not world.board.adjacent(own.hex, other.hex)
        plan = plan_numbers(world, own, other, "shoot" if thrown else "strike", weapon)
        bonus = (Part(row.modifier, row.name),) if row.modifier else ()
        return evolve(plan, bonuses=(*plan.bonuses, *bonus), helpless=False, harms=False)

    def named_modifiers(self, plan: Roll[World]) -> Iterable[tuple[Name, int]]:
        """What lowers the armour value helps the roll."""
        if not isinstance(plan, AttackPlan):
            return ()
        parts = [(p.cause, p.value) for p in plan.bonuses] + [
            (p.cause, -p.value) for p in plan.armour
        ]
        return ((cause, points) for cause, points in parts if isinstance(cause, Name))

    def attack_outcome(self, plan: AttackPlan, throw: Throw) -> Outcome:
        rolled, armour = throw.shown + total(plan.bonuses), total(plan.armour)
        grade = Grade.SUCCESS if throw.shown in plan.hit_faces else Grade.FAILURE
        return Outcome(
            throw=throw, total=rolled, target=armour, margin=rolled - armour, grade=grade
        )


MECHANICS = AlphaMechanics()
