"""What an action is worth to a bot. All odds come from the rules' own plans.

The unit is harm per round that the other side loses: to take half of an enemy's remaining hit
points is worth half of what that enemy deals in a round.
"""

from functools import cached_property

from tischrunde.dice import Dice, SaveGrade
from tischrunde.engine import Condition, evolve
from tischrunde.rulebook.tables.secrets import UNKNOWN_NAMES
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    Manner,
    plan_attack,
    possible_attack,
    shoots,
)
from tischrunde.rulesets.alpha.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest_chance
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.magic.effects import spell_points
from tischrunde.rulesets.alpha.rules.saves import grade_chances
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables.magic import Spell
from tischrunde.rulesets.alpha.tables.mechanisms import Effect
from tischrunde.tabletop.map.walking import contacts, enemies
from tischrunde.tabletop.mechanisms.effects import Cause
from tischrunde.tabletop.mechanisms.worth import Reckoner, acts

MIN_DANGER = 0.5
"""The danger of a harmless figure, which may draw a weapon and has to fall before the end."""
SPELL_DANGER = 3.0
"""The least danger of a caster with spells left."""
CONDITION_WORTH = 0.6
"""The worth of a condition without traits: little, as it is for the game master to play out."""
ROUNDS_AHEAD = 4
"""How long a fight is expected to go on, to weigh an effect that passes against one that lasts."""


def expected_damage(world: World, attacker: Figure, target: Figure, manner: Manner) -> float:
    """The hit points that an attack is expected to take, or none if it is impossible."""
    plan = possible_attack(world, attacker.id, target.id, manner)
    if plan is None:
        return 0.0
    blows = plan.damage.shown_distribution()
    loss, health, points = plan.loss, target.health, 0
    for shown, ways in blows.weights.items():
        lost = loss(shown)
        points += ways * (lost if lost < health else health)
    return float(plan.chance) * points / blows.ways


def _with_only(world: World, *figures: Figure) -> World:
    return world.replace(figures={figure.id: figure for figure in figures})


def blow_damage(world: World, attacker: Figure, target: Figure) -> float:
    """The expected damage of a blow, as if the two stood side by side."""
    around = world.board.neighbours(target.hex)
    if not around:
        return 0
    beside = evolve(attacker, at=around[0])
    return expected_damage(_with_only(world, beside, target), beside, target, "strike")


def may_fell(world: World, attacker: Figure, neighbour: Figure) -> bool:
    plan = possible_attack(world, attacker.id, neighbour.id, "strike")
    return plan is not None and plan.loss(plan.damage.outcomes[-1]) >= neighbour.health


def shot_damage(world: World, attacker: Figure, target: Figure) -> float:
    """The expected damage of a shot, as if nobody stood next to the shooter."""
    if not shoots(world.tables, attacker):
        return 0.0
    return expected_damage(_with_only(world, attacker, target), attacker, target, "shoot")


def _attack_damage(world: World, attacker: Figure, target: Figure) -> float:
    return shot_damage(world, attacker, target) or blow_damage(world, attacker, target)


class Scorer:
    """Scores actions for one figure in one view."""

    def __init__(self, world: World, own: Figure) -> None:
        self.world, self.own = world, own
        self.enemies = enemies(world, own)
        self._dangers: dict[str, float] = {}

    @cached_property
    def reckoner(self) -> Reckoner:
        return Reckoner(self.world, self.own)

    def danger(self, figure: Figure) -> float:
        """The damage that the figure deals in a round."""
        if figure.id not in self._dangers:
            whole = evolve(figure, health=figure.max_health)
            harms = [MIN_DANGER, self._damage_per_round(whole)]
            if spells.spells_left(self.world.tables, figure):
                harms.append(SPELL_DANGER)
            self._dangers[figure.id] = max(harms)
        return self._dangers[figure.id]

    def worth(self, points: float, target: Figure) -> float:
        return points / target.health * self.danger(target)

    def strike(self, target: Figure) -> float:
        return self.worth(self.blow(self.own, target), target)

    def blow(self, armed: Figure, target: Figure) -> float:
        """The expected damage of its own blow, and the worth of what traits make follow."""
        points = blow_damage(self.world, armed, target)
        if self.world.tables.traits and not shoots(self.world.tables, armed):
            return points + self.reckoner.set_off(armed, target)
        return points

    def manoeuvre(self, action: DoManoeuvre) -> float:
        world = self.world
        points = self.reckoner.manoeuvre(action.attempt, action.after_move(world))
        return self.worth(points, world.figures[action.target or action.figure])

    def parry(self, parried: Parried, attackers: list[Figure]) -> float:
        """The worth of a parry: the wounds that it spares, and the riposte that it may bring."""
        world, own, guarded = self.world, self.own, parried.apply(self.world)
        spared = sum(blow_damage(world, e, own) - blow_damage(guarded, e, own) for e in attackers)
        riposte = 0.0
        for enemy in attackers[:1]:
            missed = 1 - plan_attack(guarded, enemy.id, own.id, "strike").chance
            riposte = float(missed) * self.chance_to_go_first(enemy) * self.strike(enemy)
        return self.worth(spared, own) + riposte

    def chance_to_go_first(self, enemy: Figure) -> float:
        chance = contest_chance(self.world, self.own, enemy)
        return 0.5 if chance is None else float(chance)

    def spell(self, spell: Spell, target: Figure, care: float) -> float:
        """The worth of a spell. `care` weighs what happens to friends against enemies."""
        total = 0.0
        for figure in spells.affected(self.world, self.own.id, spell.key, target.id):
            good = sum(self._benefit(spell, effect, figure) for effect in spell.effects)
            total += -good if self.world.are_enemies(self.own, figure) else good * care
        return total

    def _benefit(self, spell: Spell, effect: Effect, figure: Figure) -> float:
        points = effect.dice.distribution().floats() if effect.dice else {}
        if effect.kind == "healing" and not figure.surrendered:
            missing = figure.max_health - figure.health
            healed = sum(chance * min(max(0, n), missing) for n, chance in points.items())
            return healed and healed / (figure.health + healed) * self.danger(figure)
        if not figure.up:
            return 0.0
        grades = grade_chances(self.world.tables, figure, effect)
        after_save = self.world.tables.rulings.after_save

        def left(amount: int, limit: int) -> float:
            return sum(float(p) * min(after_save(amount, g), limit) for g, p in grades.items())

        if self._is_a_mechanism(spell, effect):
            cause = Cause(spell.name, self.own.id, figure.id)
            return self.worth(self.reckoner.benefit(effect, cause, figure), figure)
        if effect.kind == "damage":
            if self.world.tables.traits:
                points = spell_points(self.world, self.own, figure, effect.dice or Dice()).floats()
            lost = sum(chance * left(max(0, n), figure.health) for n, chance in points.items())
            return -self.worth(lost, figure)
        if effect.kind == "condition" and spell.target == "enemy":
            names = (effect.text or spell.name, UNKNOWN_NAMES["spells"] if spell.unknown else None)
            if any(c.name in names for c in figure.conditions):
                return 0.0
            unsaved = 1 - float(grades.get(SaveGrade.FULL, 0))
            return -unsaved * CONDITION_WORTH
        if effect.kind != "modifier" or any(
            (c.applies_to, c.modifier) == (effect.applies_to, effect.modifier)
            for c in figure.conditions
        ):
            return 0.0
        condition = Condition(spell.name, effect.modifier, effect.applies_to)
        changed = evolve(figure, conditions=(*figure.conditions, condition))
        spared = sum(
            blow_damage(self.world, enemy, figure) - blow_damage(self.world, enemy, changed)
            for enemy in contacts(self.world, figure)
        )
        gained = self._damage_per_round(changed) - self._damage_per_round(figure)
        rounds = left(effect.rounds or ROUNDS_AHEAD, ROUNDS_AHEAD)
        return rounds * (gained / ROUNDS_AHEAD + self.worth(spared, figure))

    def _is_a_mechanism(self, spell: Spell, effect: Effect) -> bool:
        if effect.kind != "condition":
            return effect.kind in ("end_condition", "push", "disarm")
        row = self.world.tables.mechanisms.condition_of(effect, spell.name)
        return row is not None and acts(self.world.tables, row)

    def _damage_per_round(self, figure: Figure) -> float:
        foes = [self.own] if self.world.are_enemies(self.own, figure) else self.enemies[:1]
        return sum(_attack_damage(self.world, figure, evolve(f, health=f.max_health)) for f in foes)
