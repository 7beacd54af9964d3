"""The weapons and spells in an action's events, beside the odds of the plans that they met."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from tischrunde.engine import FigureId
from tischrunde.i18n import ENGLISH, Name
from tischrunde.playtest.happenings import Happening, stretches
from tischrunde.playtest.uses import Outcome, Subject, Use
from tischrunde.rulesets.kerr.rules.checks import CheckPlan
from tischrunde.rulesets.kerr.rules.combat.actions import Acted
from tischrunde.rulesets.kerr.rules.combat.attack_records import Attacked, AttackPlan
from tischrunde.rulesets.kerr.rules.combat.damage import DamagePlan, Wounded
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import SparingRolled
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.effects import HealedByMagic
from tischrunde.rulesets.kerr.rules.magic.items import UseItem, UseShard
from tischrunde.rulesets.kerr.rules.magic.releasing import (
    Release,
    SpellPlan,
    SpellReleased,
)
from tischrunde.rulesets.kerr.rules.objects.spells import CastAtObject
from tischrunde.rulesets.kerr.rules.world import World

Seen: TypeAlias = Happening[World]


def uses(action: Sequence[Seen]) -> Iterator[Use]:
    """Each use, with what followed it up to the next. Breaking contact can bring several blows."""
    for first, following in stretches(action, _turns_to_another):
        match first.event:
            case Attacked() as event:
                yield _attack(event, first, following)
            case SpellReleased() as event:
                yield _release(event, first, following)
            case SparingRolled(figure=figure):
                weapon = first.before.figures[figure].weapon
                subject = _spell(first, figure) or _weapon(first.before, figure, weapon)
                yield Use(subject, figure, set_aside="astray")


def release_of(happening: Seen, caster: FigureId) -> Release | None:
    """What the figure releases. In a fight its intent tells, also of a move by “All attack”."""
    command, fight = happening.command, happening.before.fight
    if isinstance(command, Release):
        return command
    if isinstance(command, CastAtObject):
        return Cast(command.figure, command.spell)
    intent = fight.intents.get(caster) if fight else None
    sources = (each for each in (Cast, UseItem, UseShard) if intent and each.kind == intent.deed)
    return next((source(caster, intent.item) for source in sources if intent and intent.item), None)


def spell_key(happening: Seen, caster: FigureId) -> str | None:
    release = release_of(happening, caster)
    return release.spell_cast(happening.before).spell.key if release else None


def _turns_to_another(happening: Seen) -> bool:
    """Whether it ends the consequences of the use before it."""
    event = happening.event
    astray = isinstance(event, SparingRolled) and not event.result.grade.succeeds
    return astray or isinstance(event, Attacked | SpellReleased | Acted)


def _spell(happening: Seen, caster: FigureId, label: Name | None = None) -> Subject | None:
    """By its row, or by its label in the log if its command can no longer be read."""
    if key := spell_key(happening, caster):
        return Subject.row(happening.before.tables, "spells", key)
    return Subject("spells", ENGLISH(label), label) if label else None


def _weapon(world: World, figure: FigureId, weapon: str | None) -> Subject:
    if weapon:
        return Subject.row(world.tables, "weapons", weapon)
    own = world.figures[figure]
    natural = own.natural_attack.name if own.natural_attack else None
    return Subject.unarmed(world.tables, own, natural)


def _attack(event: Attacked, first: Seen, following: Sequence[Seen]) -> Use:
    spell = _spell(first, event.figure, event.label) if event.manner == "cast" else None
    use = Use(spell or _weapon(first.before, event.figure, event.weapon), event.figure)
    plan, hit = first.roll, event.result.grade.succeeds
    if not isinstance(plan, AttackPlan) or first.dictated:
        return replace(use, set_aside="dictated" if first.dictated else "older")
    use = replace(use, hits=(Outcome.of_try(hit, plan.check.success),))
    if isinstance(plan, SpellPlan) and not plan.harms:
        return _with_effects(use, following)
    loss, rest = 0, following
    if hit:
        index = next((n for n, each in enumerate(following) if _is_wound(each, event)), None)
        if index is None or following[index].dictated:
            return replace(use, set_aside="unfinished" if index is None else "dictated")
        loss, rest = vars(following[index].event)["loss"], following[index + 1 :]
    use = replace(use, damage=(Outcome.of(loss, plan.losses(first.rolled_on)),))
    return _with_effects(use, rest) if spell else use


def _is_wound(happening: Seen, attack: Attacked) -> bool:
    return isinstance(happening.event, Wounded) and happening.event.target == attack.target


def _release(event: SpellReleased, first: Seen, following: Sequence[Seen]) -> Use:
    subject = _spell(first, event.figure, event.label)
    assert subject
    use = Use(subject, event.figure)
    if event.result and first.dictated:
        use = replace(use, set_aside="dictated")
    elif event.result and isinstance(first.roll, CheckPlan):
        success = Outcome.of_try(event.result.grade.succeeds, first.roll.check.success)
        use = replace(use, hits=(success,))
    elif event.result:
        use = replace(use, set_aside="older")
    return _with_effects(use, following)


def _with_effects(use: Use, following: Sequence[Seen]) -> Use:
    """Adds what a spell did once it had succeeded. Each wound has the odds of its own roll."""
    for each in following:
        event, plan = each.event, each.roll
        if isinstance(event, HealedByMagic):
            use = replace(use, healed=use.healed + event.points)
        elif isinstance(event, Wounded) and isinstance(plan, DamagePlan) and not each.dictated:
            losses = plan.dice.shown_distribution().map(plan.loss).chances()
            use = replace(use, damage=(*use.damage, Outcome.of(event.loss, losses)))
        elif isinstance(event, Wounded):
            use = replace(use, set_aside="dictated" if each.dictated else "older")
    return use
