"""The exact odds of effects: whether they take hold, and how many points they take or give."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tischrunde.dice import Dice, SaveGrade, Throw
from tischrunde.engine import Figure, World, evolve
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.tabletop.checks.kinds import CheckChoice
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
