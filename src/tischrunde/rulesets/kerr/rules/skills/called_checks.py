"""KERR's kinds of check, for open, blind and opposed ones. § Fertigkeiten § none: our ruling"""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.dice import Grade, Throw
from tischrunde.engine import FigureId, Game
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import Checked, CheckPlan, plan_check
from tischrunde.rulesets.kerr.rules.figure import Attribute
from tischrunde.rulesets.kerr.rules.skills.learning import practise
from tischrunde.rulesets.kerr.rules.skills.using import plan_skill, record_check, require_can_swim
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.checks import calling, opposed
from tischrunde.tabletop.checks.kinds import (
    CheckChoice,
    CheckKind,
    CheckRules,
    Outcome,
    kinds_of_check,
    skill_kinds,
)

SHIELD = "shield"
FULL_NAMES: dict[Attribute, tuple[str, str]] = {
    "iq": ("Intelligenz", "Intelligence"),
    "dx": ("Geschicklichkeit", "Dexterity"),
    "st": ("Stärke", "Strength"),
}


class KerrChecks(CheckRules[World]):
    def kinds(self, world: World) -> Iterator[CheckKind]:
        for key, names in FULL_NAMES.items():
            short = key.upper()
            yield CheckKind(key=key, name=Name(short, short), words=(short, *names), extra_die=True)
        gear = (SHIELD, *(weapon.skill for weapon in world.tables.weapons.values()))
        yield from skill_kinds(world.tables.skills.values(), ambiguous=gear, extra_die=True)

    def plan(self, world: World, figure: FigureId, on: CheckChoice) -> CheckPlan:
        situation, extra = Modifier(on.modifier, "situation"), int(on.extra_die)
        if on.skill:
            return plan_skill(world, figure, on.skill, situation, extra_dice=extra)
        attribute = next(key for key in FULL_NAMES if key == on.kind)
        return plan_check(world, figure, attribute, situation, title="", extra_dice=extra)

    def outcome(self, plan: CheckPlan, throw: Throw) -> Outcome:
        total, target = throw.shown, plan.aptitude.value
        grade = plan.result(throw).grade
        return Outcome(throw=throw, total=total, target=target, margin=target - total, grade=grade)

    async def record(
        self, game: Game[World], on: CheckChoice, plan: CheckPlan, throw: Throw, question: str
    ) -> None:
        figure, result = plan.by[0], plan.result(throw)
        if on.skill:
            await record_check(game, figure, on.skill, result, True, question)
        else:
            await Checked(figure, result, question)

    async def practise(
        self, game: Game[World], figure: FigureId, on: CheckChoice, outcome: Outcome
    ) -> None:
        assert isinstance(outcome.grade, Grade)
        await practise(game, figure, on.skill, outcome.grade)

    def require_able(self, world: World, figure: FigureId, on: CheckChoice) -> None:
        require_can_swim(world.tables, world.figure(figure), on.skill)


CHECKS = KerrChecks()
kinds_of_check.register(World, CHECKS.kinds)


class CallForCheck(calling.CallForCheck[World], kind="call-for-check"):
    rules: ClassVar[KerrChecks] = CHECKS


class OpposedCheck(opposed.OpposedCheck[World], kind="opposed-check"):
    rules: ClassVar[KerrChecks] = CHECKS
