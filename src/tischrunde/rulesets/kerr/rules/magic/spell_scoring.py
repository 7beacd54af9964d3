"""Scores a spell in points of ST, so that the best one can be proposed. § none: table tool"""

from tischrunde.rulesets.kerr.rules.combat.damage import coming_from, plan_damage
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast, condition_of, figures_around
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables.mechanisms import Effect
from tischrunde.tabletop.mechanisms.odds import chance_to_take_hold
from tischrunde.tabletop.mechanisms.worth import TURNS_AHEAD, Reckoner, acts

PER_POINT_AND_TURN = 0.6
"""One point on a check is about a tenth of a blow."""
MAX_MODIFIER = 8
CONDITION = 1.0
"""What a condition without traits does is the game master's to say, so it counts little."""


def spell_score(world: World, release: Release) -> float:
    """The good that it does to friends and the harm to enemies, times the chance of its check."""
    cast = release.spell_cast(world)
    caster = world.figures[cast.caster]
    if cast.spell.target == "around":
        reached = figures_around(world, caster, cast.reach or 0)
    else:
        reached = [world.figures[release.aimed_at or caster.id]]
    total = sum(
        _benefit(world, cast, effect, figure) * (-1 if world.are_enemies(caster, figure) else 1)
        for figure in reached
        for effect in cast.spell.effects
    )
    chance = release.plain_chance(world) if total else None
    return total * float(1 if chance is None else chance)


def _benefit(world: World, cast: SpellCast, effect: Effect, figure: Figure) -> float:
    if effect.kind in ("damage", "healing"):
        blow = cast.blow(world.tables, effect, figure.known_material)
        faces = blow.dice.shown_distribution().floats().items()
        if effect.kind == "healing":
            # The nearer someone is to falling, the more each point counts.
            missing = figure.st - figure.health
            return 2 * missing / figure.st * sum(min(blow.force(n), missing) * p for n, p in faces)
        blow = coming_from(blow, world.figures[cast.caster], figure)
        damage = plan_damage(world, cast.caster, figure.id, blow)
        faces = damage.dice.shown_distribution().floats().items()
        return -sum(min(damage.loss(n), max(0, figure.health)) * p for n, p in faces)
    if effect.kind in ("sense_movement", "text") or not figure.up:
        return 0.0
    condition = condition_of(world.tables, cast, effect)
    row = world.tables.mechanisms.condition_named(condition.name)
    if effect.kind not in ("modifier", "condition") or (row and acts(world.tables, row)):
        reckoner = Reckoner(world, world.figures[cast.caster])
        return reckoner.benefit(effect.charged(cast.charges), cast.cause(figure.id), figure)
    if any(other.name == condition.name for other in figure.conditions):
        return 0.0
    holds = float(chance_to_take_hold(world, effect, figure))
    if effect.kind == "condition":
        return holds * (CONDITION if cast.spell.target in ("friend", "self") else -CONDITION)
    points = max(-MAX_MODIFIER, min(MAX_MODIFIER, condition.modifier))
    return holds * PER_POINT_AND_TURN * points * min(effect.turns or TURNS_AHEAD, TURNS_AHEAD)
