"""Alpha's kinds of check, for open, blind and opposed ones.

§ Rettungswürfe § Reflexe → Entscheidet wer zuerst zuschlägt § none: our ruling
"""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.dice import Throw
from tischrunde.engine import FigureId, Game, Roll, evolve
from tischrunde.i18n import Name, _
from tischrunde.rulesets.alpha.rules.character.derived import reflex_die
from tischrunde.rulesets.alpha.rules.character.skills import SkillRoll, UseSkill
from tischrunde.rulesets.alpha.rules.combat.reflexes import ReflexRoll
from tischrunde.rulesets.alpha.rules.saves import MAX_EXTRA_DICE, SaveRoll, plan_save
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.checks import calling, opposed
from tischrunde.tabletop.checks.kinds import (
    CheckChoice,
    CheckKind,
    CheckRules,
    Outcome,
    kinds_of_check,
    skill_kinds,
)

MUNDANE = CheckKind(
    key="mundane",
    name=Name("Rettungswurf gegen Natürliches", "Save against the mundane"),
    label=_("Save: the mundane"),
    phrases=(
        *(f"Rettungswurf gegen {it}" for it in ("Natürliches", "natürliches", "nicht-Magia")),
        *(f"{save} against the mundane" for save in ("Save", "save")),
    ),
    words=("Natürliches", "Mundane", "Intuition"),
    modifier_label=_("More or fewer dice"),
    most_modifier=MAX_EXTRA_DICE,
)
MAGIC = evolve(
    MUNDANE,
    key="magic",
    name=Name("Rettungswurf gegen Magia", "Save against Magia"),
    label=_("Save: Magia"),
    phrases=(
        *(f"Rettungswurf gegen {it}" for it in ("Magia", "Magie")),
        *(f"{save} against {it}" for save in ("Save", "save") for it in ("Magia", "magic")),
    ),
    words=("Magia", "Essenz", "Essence"),
)
REFLEXES = CheckKind(
    key="reflexes",
    name=Name("Reflexe", "Reflexes"),
    phrases=("Reflexvergleich", "Reflex contest", "reflex contest"),
    words=("Reflexe", "Reflexes"),
    only_opposed=True,
)


class AlphaChecks(CheckRules[World]):
    def kinds(self, world: World) -> Iterator[CheckKind]:
        yield from (MUNDANE, MAGIC, *skill_kinds(world.tables.skills.values()), REFLEXES)

    def plan(self, world: World, figure: FigureId, on: CheckChoice) -> Roll[World]:
        if on.skill:
            return UseSkill(figure, on.skill, on.modifier).plan(world)
        if on.kind == REFLEXES.key:
            die = reflex_die(world.tables, world.figure(figure))
            return ReflexRoll(by=(figure,), dice=die.plus(on.modifier))
        return plan_save(world, figure, magic=on.kind == MAGIC.key, extra=on.modifier)

    def outcome(self, plan: Roll[World], throw: Throw) -> Outcome:
        total = plan.dice.total(throw)
        plain = Outcome(throw=throw, total=total, margin=total)
        if isinstance(plan, SkillRoll):
            grade, target = plan.grade(throw), plan.target
            return evolve(plain, margin=total - target, grade=grade, target=target)
        if isinstance(plan, SaveRoll):
            save = plan.asked
            return evolve(
                plain, margin=total - save.partial, grade=save.grade(total), pool=save.pool
            )
        return plain

    async def record(
        self,
        game: Game[World],
        on: CheckChoice,
        plan: SkillRoll | SaveRoll,
        throw: Throw,
        question: str,
    ) -> None:
        await evolve(plan.result(throw), question=question)


CHECKS = AlphaChecks()
kinds_of_check.register(World, CHECKS.kinds)


class CallForCheck(calling.CallForCheck[World], kind="call-for-check"):
    rules: ClassVar[AlphaChecks] = CHECKS


class OpposedCheck(opposed.OpposedCheck[World], kind="opposed-check"):
    rules: ClassVar[AlphaChecks] = CHECKS
