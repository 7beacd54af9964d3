"""The weapons and spells in an action's events, beside the odds of the plans that they met."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias, cast

from tischrunde.dice import Dice, SaveGrade
from tischrunde.engine import FigureId
from tischrunde.engine.records import Cancelled, Lapsed
from tischrunde.i18n import ENGLISH
from tischrunde.playtest.happenings import Happening, stretches
from tischrunde.playtest.uses import Outcome, Subject, Use
from tischrunde.rulesets.alpha.rules.combat.attack import Attacked, DamageRoll
from tischrunde.rulesets.alpha.rules.combat.attack_plan import AttackPlan, possible_attack
from tischrunde.rulesets.alpha.rules.combat.wounds import Healed, Hurt
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic.casting import CastingEnded, Release
from tischrunde.rulesets.alpha.rules.magic.effects import (
    CastSpell,
    Miscasted,
    SpellReleased,
    spell_damage,
    spell_traits,
)
from tischrunde.rulesets.alpha.rules.magic.spells import affected
from tischrunde.rulesets.alpha.rules.saves import SaveRoll, SaveRolled, grade_chances
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables.mechanisms import Effect
from tischrunde.tabletop.mechanisms.attacks import with_bonuses

Seen: TypeAlias = Happening[World]
BREAKS = (Cancelled, Lapsed)


def uses(action: Sequence[Seen]) -> Iterator[Use]:
    """Each use, with what followed it up to the next. A blow that misses can bring ripostes."""
    turning = Attacked | SpellReleased | CastingEnded | Miscasted
    for first, following in stretches(action, lambda each: isinstance(each.event, turning)):
        match first.event:
            case Attacked() as event:
                yield _attack(event, first, following)
            case SpellReleased() as event:
                yield _spell(event, first, following)
            case CastingEnded(figure=figure, lost=True) if key := _declared(first.before, figure):
                subject = Subject.row(first.before.tables, "spells", key)
                yield Use(subject, figure, set_aside="astray")


def plan_of(attack: Attacked, seen: Seen) -> AttackPlan | None:
    """The plan that the attack met. A helpless target is hit without a request."""
    if attack.throw is None:
        plan = possible_attack(seen.before, attack.figure, attack.target, attack.manner)
        return replace(plan, helpless=True) if plan else None
    return seen.roll if isinstance(seen.roll, AttackPlan) else None


def _declared(world: World, figure: FigureId) -> str | None:
    declaration = world.fight.declarations.get(figure) if world.fight else None
    return declaration.spell if declaration else None


def _attack(event: Attacked, first: Seen, following: Sequence[Seen]) -> Use:
    tables, own = first.before.tables, first.before.figures[event.figure]
    if event.weapon:
        use = Use(Subject.row(tables, "weapons", event.weapon), own.id)
    else:
        natural = own.natural_attack.name if own.natural_attack else None
        use = Use(Subject.unarmed(tables, own, natural), own.id)
    plan, dictated = plan_of(event, first), first.dictated and event.throw is not None
    if plan is None or dictated:
        return replace(use, set_aside="dictated" if dictated else "older")
    use, loss = replace(use, hits=(Outcome.of_try(event.hit, plan.chance),)), 0
    if event.hit:
        wound = next(_wounds(following, event.target), None)
        if wound is None or wound[1].dictated:
            return replace(use, set_aside="dictated" if wound else "unfinished")
        loss = wound[0].points
        if event.throw is None and isinstance(rolled := wound[1].roll, DamageRoll):
            # Planned anew, it lacks the traits of an attacker whom only the attack gave away.
            plan = replace(plan, damage=cast(Dice, rolled.dice), traits=wound[0].traits)
    return replace(use, damage=(Outcome.of(loss, plan.losses()),))


def _wounds(following: Sequence[Seen], *targets: FigureId) -> Iterator[tuple[Hurt, Seen]]:
    """The wounds of a blow's or a spell's own dice. Those that traits set off have no throw."""
    for each in following:
        if isinstance(each.event, Hurt) and each.event.throw and each.event.target in targets:
            yield each.event, each


def _spell(event: SpellReleased, first: Seen, following: Sequence[Seen]) -> Use:
    """A spell needs no roll to hit. Its tries are the saves against it: a full one is a miss."""
    world, command, key = first.before, first.command, None
    if isinstance(command, CastSpell | Release):
        key = command.spell if isinstance(command, CastSpell) else _declared(world, event.figure)
    if key is None:
        unknown = Subject("spells", ENGLISH(event.spell), event.spell)
        return Use(unknown, event.figure, set_aside="older")
    healed = sum(each.event.points for each in following if isinstance(each.event, Healed))
    use = Use(Subject.row(world.tables, "spells", key), event.figure, healed=healed)
    if any(each.dictated for each in following):
        return replace(use, set_aside="dictated")
    saves = [(e.event, e.roll) for e in following if isinstance(e.event, SaveRolled)]
    tries = []
    for save, plan in saves:
        if not isinstance(plan, SaveRoll):
            return replace(use, set_aside="older")
        chance = 1 - plan.asked.chances()[SaveGrade.FULL]
        tries.append(Outcome.of_try(save.grade is not SaveGrade.FULL, chance))
    use = replace(use, hits=tuple(tries))
    reached = affected(world.around(event.figure), event.figure, key, event.target)
    harmful = [e for e in world.tables.spells[key].effects if e.kind == "damage" and e.dice]
    if not harmful:
        return use
    if (first, *following)[-1].waits or any(isinstance(e.event, BREAKS) for e in following):
        return replace(use, set_aside="unfinished")
    dealt = sum(wound.points for wound, _seen in _wounds(following, *(f.id for f in reached)))
    promises = [_promise(world, world.figures[event.figure], e, reached) for e in harmful]
    mean, variance = (sum(column, Fraction(0)) for column in zip(*promises, strict=True))
    return replace(use, damage=(Outcome(dealt, mean, variance),))


def _promise(
    world: World, caster: Figure, effect: Effect, reached: Sequence[Figure]
) -> tuple[Fraction, Fraction]:
    """The mean and variance of an effect's damage to all: one roll, and a save for each."""
    mean = square = Fraction(0)
    for total, chance in (effect.dice or Dice()).distribution().chances().items():
        each = [_for_one(world, caster, effect, target, total) for target in reached]
        together = sum(one.expected for one in each)
        mean += chance * together
        square += chance * (sum(one.variance for one in each) + together**2)
    return mean, square - mean**2


def _for_one(world: World, caster: Figure, effect: Effect, target: Figure, total: int) -> Outcome:
    """What a target can expect to lose from that total, over its save and the traits' dice."""
    tables, traits = world.tables, spell_traits(world, caster, target)
    left: dict[int, Fraction] = defaultdict(Fraction)
    for extra, share in with_bonuses(Dice(), traits).distribution().chances().items():
        for grade, chance in grade_chances(tables, target, effect).items():
            left[spell_damage(tables, total + extra, traits, grade).loss] += share * chance
    return Outcome.of(0, left)
