"""The exact odds of effects: whether they take hold, and how many points they take or give."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from fractions import Fraction
from operator import add
from typing import Self

from tischrunde.dice import Dice, SaveGrade, Throw
from tischrunde.engine import Condition, Figure, World, evolve
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.mechanisms.effects import Cause, condition_from, would_matter
from tischrunde.tabletop.mechanisms.mechanics import Hits, mechanics_of
from tischrunde.tabletop.mechanisms.traits import Occasion


def _unavoided(world: World, figure: Figure, on: CheckChoice) -> dict[bool, Fraction]:
    """The chance that the check fails outright (False), and that it is a partial save (True)."""
    rules = mechanics_of(world).checks
    plan, chances = rules.plan(world, figure.id, on), {False: Fraction(0), True: Fraction(0)}
    for shown, chance in plan.dice.shown_distribution().chances().items():
        if not (outcome := rules.outcome(plan, Throw(shown))).succeeds:
            chances[outcome.grade is SaveGrade.PARTIAL] += chance
    return chances


def shares_taken(world: World, effect: Effect, figure: Figure) -> dict[bool, Fraction]:
    """The chance that the effect happens in full (False), and that it is lessened (True)."""
    if effect.avoided_by is None:
        return {False: Fraction(1)}
    return _unavoided(world, figure, CheckChoice(effect.avoided_by, effect.check_modifier))


def chance_to_take_hold(world: World, effect: Effect, figure: Figure) -> Fraction:
    return sum(shares_taken(world, effect, figure).values(), Fraction(0))


def chance_to_shake_off(world: World, row: ConditionRow, figure: Figure) -> Fraction:
    """The chance that one check ends the condition."""
    if row.check is None:
        return Fraction(0)
    return 1 - _unavoided(world, figure, CheckChoice(row.check, row.check_modifier))[False]


def points_of(world: World, effect: Effect, figure: Figure) -> dict[int, Fraction]:
    """The chance of each loss or healing, whatever health the figure has left or lacks."""
    mechanics, chances = mechanics_of(world), defaultdict[int, Fraction](Fraction)
    totals = (effect.dice or Dice()).distribution().chances()
    for lessened, share in shares_taken(world, effect, figure).items():
        for total, chance in totals.items() if share else ():
            points = max(0, total)
            if effect.kind == "damage":
                points = mechanics.damage(world, effect, figure.id, points, lessened).loss
            chances[points] += share * chance
    return chances


def set_off_by(
    world: World, attacker: Figure, target: Figure, hits: Hits
) -> Iterator[tuple[Trait, Figure, Figure, Fraction]]:
    """Each trait that one of these hits sets off: with its bearer, the target then, and the chance.

    A trait comes once for each loss that sets it off.
    """
    for loss, chance in hits.losses.items():
        hurt = evolve(target, health=target.health - loss)
        hitting = Occasion("hitting", attacker, hurt, hits.delivery, loss)
        yield from ((trait, attacker, hurt, chance) for trait in hitting.traits(world.tables))
        if loss:
            wounded = Occasion("wounded", hurt, None, hits.delivery, loss)
            yield from ((trait, hurt, hurt, chance) for trait in wounded.traits(world.tables))


@dataclass(frozen=True)
class EffectOdds:
    takes_hold: Fraction
    """The chance of the effect that is hardest to avoid."""
    damage: Fraction
    """The mean, with that of the conditions' turns. It is not capped by anybody's health."""
    healing: Fraction

    def __add__(self, other: Self) -> "EffectOdds":
        return EffectOdds(*map(add, astuple(self), astuple(other)))

    def times(self, chance: Fraction) -> "EffectOdds":
        return EffectOdds(*(value * chance for value in astuple(self)))


NOTHING_HAPPENS = EffectOdds(Fraction(0), Fraction(0), Fraction(0))


def _mean(world: World, effect: Effect, figure: Figure) -> Fraction:
    chances = points_of(world, effect, figure).items()
    return sum((points * chance for points, chance in chances), Fraction(0))


def odds_of_effects(world: World, effects: Iterable[Effect], cause: Cause) -> EffectOdds:
    """What comes of these effects. Healing and ending a condition count as if they were needed."""
    holds = damage = healing = Fraction(0)
    for effect in effects:
        figure = world.figures.get(cause.recipient(effect) or "")
        helps = figure and figure.health > 0 and effect.kind in ("healing", "end_condition")
        if effect.kind == "text":
            holds = Fraction(1)
        elif figure and (helps or would_matter(world, effect, cause, figure)):
            holds = max(holds, chance_to_take_hold(world, effect, figure))
            if effect.kind == "healing":
                healing += _mean(world, effect, figure)
            elif effect.kind == "damage":
                damage += _mean(world, effect, figure)
            elif effect.kind == "condition":
                damage += _condition_damage(world, effect, cause, figure)
    return EffectOdds(holds, damage, healing)


def _condition_damage(world: World, effect: Effect, cause: Cause, figure: Figure) -> Fraction:
    whole, mean = condition_from(world.tables, effect, cause), Fraction(0)
    for lessened, share in shares_taken(world, effect, figure).items():
        condition = whole
        if lessened and whole.turns:
            condition = evolve(
                whole, turns=mechanics_of(world).after_partial_save(world, whole.turns)
            )
        mean += share * course_damage(world, condition, figure)
    return mean


def course_damage(world: World, condition: Condition, figure: Figure) -> Fraction:
    """The mean damage of a condition's turns, to a figure whose values stay as they are.

    For a condition that nothing ends in a fight it is that of one turn.
    """
    row = mechanisms_of(world.tables).condition_named(condition.name)
    if row is None:
        return Fraction(0)
    world = world.with_figure(figure := evolve(figure, conditions=(*figure.conditions, condition)))
    traits = (t for t in Occasion("turn", figure).traits(world.tables) if t.key in row.traits)
    harms = (effect for trait in traits for effect in trait.effects if effect.kind == "damage")
    each = sum((_mean(world, effect, figure) for effect in harms), Fraction(0))
    ends = chance_to_shake_off(world, row, figure) if each else Fraction(0)
    if condition.turns is None:
        return each / (ends or 1)
    return each * ((1 - (1 - ends) ** condition.turns) / ends if ends else condition.turns)
