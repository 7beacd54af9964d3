"""What a released spell does to one enemy, from the table's own plans."""

from collections import defaultdict
from fractions import Fraction
from functools import reduce

from tischrunde.dice import Distribution, Grade
from tischrunde.i18n import Localizable, Refusal
from tischrunde.lab.exact.situation import ATTACKER, TARGET, AttackOdds
from tischrunde.rulesets.kerr.rules.checks import CheckPlan
from tischrunde.rulesets.kerr.rules.combat.damage import coming_from, plan_damage
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast, figures_around
from tischrunde.rulesets.kerr.rules.magic.releasing import out_of_range
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Spell
from tischrunde.tabletop.mechanisms.traits import delivery_of

MAX_TOTALS = 2000
"""The most totals that all the damage dice of a spell may have together."""


def spell_odds(world: World, spell: Spell) -> AttackOdds:
    if spell.target in ("self", "friend"):
        raise Refusal("no-attack", "{spell} is not cast at enemies.", spell=spell)
    cast = Cast(ATTACKER, spell.key, TARGET if spell.targeted else None)
    cast.check(world)
    working, target = cast.spell_cast(world), world.figures[TARGET]
    reach = working.reach or 0
    if not spell.targeted and target not in figures_around(world, world.figures[ATTACKER], reach):
        raise out_of_range(target, reach)
    plan: CheckPlan | None = cast.plan(world) if cast.flies(world) else cast.plan_release(world)
    grades = plan.check.chances() if plan else {Grade.SUCCESS: Fraction(1)}
    losses: dict[int, Fraction] = defaultdict(Fraction)
    for grade, chance in grades.items():
        if chance:
            for points, share in _loss(world, working, grade).chances().items():
                losses[points] += chance * share
    explained: Localizable = cast.describe(world).detail or spell
    hit = plan.check.success if plan else Fraction(1)
    how = delivery_of(world.figures[ATTACKER], target, "spell") if world.tables.traits else None
    return AttackOdds(explained, hit, dict(sorted(losses.items())), target.health, how)


def _loss(world: World, working: SpellCast, grade: Grade) -> Distribution:
    """The target's loss at this grade. Protection counts against each effect by itself."""
    tables, mage, target = world.tables, world.figures[ATTACKER], world.figures[TARGET]
    blows = [
        coming_from(working.blow(tables, effect, target.material), mage, target).graded(
            tables, grade
        )
        for effect in working.spell.effects
        if effect.kind == "damage" and grade.succeeds
    ]
    plans = [plan_damage(world, ATTACKER, TARGET, blow) for blow in blows]
    if sum(len(plan.blow.dice.outcomes) for plan in plans) > MAX_TOTALS:
        raise Refusal(
            "too-many-totals",
            "{spell} has too many dice for exact odds. Simulate it instead.",
            spell=working.spell,
        )
    each = (plan.blow.dice.shown_distribution().map(plan.loss) for plan in plans)
    return reduce(Distribution.plus, each, Distribution({0: 1}))
