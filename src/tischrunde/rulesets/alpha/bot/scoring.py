"""What a deed is worth to a bot. All odds come from the rules' own plans.

The unit is harm per round that the other side loses: to take half of an enemy's remaining hit
points is worth half of what that enemy deals in a round.
"""

from tischrunde.dice import SaveGrade
from tischrunde.engine import Condition, evolve
from tischrunde.hexes import neighbours
from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.combat.attacks import Manner, plan_attack, shoots
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest_chance
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.saves import save_of
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables.magic import Effect, Spell
from tischrunde.tabletop.map.walking import contacts, enemies

LEAST_DANGER = 0.5
"""Whoever looks harmless may draw a weapon, and has to fall before the fight ends."""
SPELL_DANGER = 3.0
"""For a caster with spells left."""
CONDITION_WORTH = 0.6
"""What a condition does is the game master's to say, so it counts little."""
ROUNDS_AHEAD = 4
"""How long a fight is expected to go on, to weigh an effect that passes against one that lasts."""


def harm(world: World, attacker: Figure, target: Figure, manner: Manner) -> float:
    """The hit points that an attack is expected to take, or none if it is impossible."""
    try:
        plan = plan_attack(world, attacker.id, target.id, manner)
    except Refusal:
        return 0.0
    blows = plan.damage.shown_distribution()
    points = sum(ways * min(plan.loss(n), target.health) for n, ways in blows.weights.items())
    return float(plan.chance) * points / blows.ways


def alone(world: World, *figures: Figure) -> World:
    return world.replace(figures={figure.id: figure for figure in figures})


def blow(world: World, attacker: Figure, target: Figure) -> float:
    """As if the two stood side by side."""
    beside = evolve(attacker, at=neighbours(target.hex)[0])
    return harm(alone(world, beside, target), beside, target, "strike")


def may_fell(world: World, attacker: Figure, neighbour: Figure) -> bool:
    try:
        plan = plan_attack(world, attacker.id, neighbour.id, "strike")
    except Refusal:
        return False
    return plan.loss(plan.damage.outcomes[-1]) >= neighbour.health


def shot(world: World, attacker: Figure, target: Figure) -> float:
    """As if nobody stood next to the shooter."""
    if not shoots(world.tables, attacker):
        return 0.0
    return harm(alone(world, attacker, target), attacker, target, "shoot")


def _attack(world: World, attacker: Figure, target: Figure) -> float:
    return shot(world, attacker, target) or blow(world, attacker, target)


class Appraiser:
    """Weighs deeds for one figure in one view."""

    def __init__(self, world: World, own: Figure) -> None:
        self.world, self.own = world, own
        self.enemies = enemies(world, own)
        self._dangers: dict[str, float] = {}

    def danger(self, figure: Figure) -> float:
        """What the figure deals in a round."""
        if figure.id not in self._dangers:
            whole = evolve(figure, health=figure.max_health)
            harms = [LEAST_DANGER, self._against_a_foe(whole)]
            if spells.spells_left(self.world.tables, figure):
                harms.append(SPELL_DANGER)
            self._dangers[figure.id] = max(harms)
        return self._dangers[figure.id]

    def worth(self, points: float, target: Figure) -> float:
        return points / target.health * self.danger(target)

    def strike(self, target: Figure) -> float:
        return self.worth(blow(self.world, self.own, target), target)

    def parry(self, guard: Parried, attackers: list[Figure]) -> float:
        """The wounds that it spares, and the riposte that it may bring."""
        world, own, guarded = self.world, self.own, guard.apply(self.world)
        spared = sum(blow(world, enemy, own) - blow(guarded, enemy, own) for enemy in attackers)
        riposte = 0.0
        for enemy in attackers[:1]:
            missed = 1 - plan_attack(guarded, enemy.id, own.id, "strike").chance
            riposte = float(missed) * self.quicker(enemy) * self.strike(enemy)
        return self.worth(spared, own) + riposte

    def quicker(self, enemy: Figure) -> float:
        chance = contest_chance(self.world, self.own, enemy)
        return 0.5 if chance is None else float(chance)

    def spell(self, spell: Spell, target: Figure, care: float) -> float:
        """`care` weighs what happens to friends against what happens to enemies."""
        total = 0.0
        for figure in spells.caught(self.world, self.own.id, spell.key, target.id):
            good = sum(self._good_done(spell, effect, figure) for effect in spell.effects)
            total += good * care if figure.side == self.own.side else -good
        return total

    def _good_done(self, spell: Spell, effect: Effect, figure: Figure) -> float:
        points = effect.dice.distribution().floats() if effect.dice else {}
        if effect.kind == "healing" and not figure.surrendered:
            missing = figure.max_health - figure.health
            healed = sum(chance * min(max(0, n), missing) for n, chance in points.items())
            return healed and healed / (figure.health + healed) * self.danger(figure)
        if not figure.up:
            return 0.0
        grades = save_of(self.world.tables, figure, magic=True).chances() if effect.save else {}
        rulings = self.world.tables.rulings

        def left(amount: int, most: int) -> float:
            if not grades:
                return min(amount, most)
            return sum(
                float(p) * min(rulings.after_save(amount, g), most) for g, p in grades.items()
            )

        if effect.kind == "damage":
            lost = sum(chance * left(max(0, n), figure.health) for n, chance in points.items())
            return -self.worth(lost, figure)
        if effect.kind == "condition" and spell.target == "enemy":
            if any(c.name == (effect.text or spell.name) for c in figure.conditions):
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
            blow(self.world, enemy, figure) - blow(self.world, enemy, changed)
            for enemy in contacts(self.world, figure)
        )
        gained = self._against_a_foe(changed) - self._against_a_foe(figure)
        rounds = left(effect.rounds or ROUNDS_AHEAD, ROUNDS_AHEAD)
        return rounds * (gained / ROUNDS_AHEAD + self.worth(spared, figure))

    def _against_a_foe(self, figure: Figure) -> float:
        foes = self.enemies[:1] if figure.side == self.own.side else [self.own]
        return sum(_attack(self.world, figure, evolve(f, health=f.max_health)) for f in foes)
