"""What effects, manoeuvres and attacks are worth to a bot, in points of health.

Damage and healing count as they are. Any other effect counts by the damage that it makes a figure
deal and take in the next turns. A point that an enemy does not deal is worth more to the stronger
side, whose blows a single turn hardly delays. All odds are the engine's own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tischrunde.engine import Condition, Figure, FigureId, World, evolve
from tischrunde.hexes import distance
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.tables import mechanisms_of, without_traits
from tischrunde.tabletop.map.walking import contacts, enemies
from tischrunde.tabletop.mechanisms.effects import Cause, condition_from, ended_by, would_matter
from tischrunde.tabletop.mechanisms.lasting import holds, reach_of
from tischrunde.tabletop.mechanisms.manoeuvres import Attempt
from tischrunde.tabletop.mechanisms.mechanics import Hits, mechanics_of
from tischrunde.tabletop.mechanisms.odds import (
    chance_to_shake_off,
    chance_to_take_hold,
    points_of,
    set_off_by,
)
from tischrunde.tabletop.mechanisms.traits import Occasion, traits_of

TURNS_AHEAD = 3
"""How many turns of a lasting effect count."""
MIN_WORTH = 0.5
"""What a manoeuvre has to be worth to take the place of a move."""
MAX_TARGETS = 3
"""On how many of the nearest figures a bot thinks of trying something."""
UNKNOWN_CHANCE = 0.5
"""The chance in a contest with a figure whose values are secret."""
LATER = 0.8
"""What a point in a later turn is worth against one now."""
MAX_ODDS = 3.0
"""The most that one side is taken to be stronger than the other."""


def acts(tables: BaseTables, row: ConditionRow) -> bool:
    """Whether the condition does anything by itself: it has traits, or a trait asks for it."""
    cases = (trait.only for trait in mechanisms_of(tables).traits.values())
    return bool(row.traits) or any(row.key in (o.condition, o.not_condition) for o in cases)


class Reckoner:
    """Weighs things for the side of one figure, in one view. Good for that side is above 0."""

    def __init__(self, world: World, own: Figure) -> None:
        self.world, self.own = world, own
        self._mechanics = mechanics_of(world)
        self._attacks: dict[tuple[FigureId, str | None], float] = {}
        self._edges: dict[tuple[FigureId, str | None], float] = {}
        self._rates: dict[FigureId, float] = {}
        self._exchanges: dict[FigureId, tuple[float, float]] = {}

    def attack(self, target: Figure, armed: Figure | None = None) -> float:
        """One attack with the weapon in hand, or in that of `armed`, and all that it sets off."""
        armed = armed or self.own
        if (key := (target.id, armed.weapon_in_hand)) not in self._attacks:
            hits = self._hits(armed, target)
            self._attacks[key] = hits.mean_loss(target.health) + self.set_off(armed, target, hits)
        return self._attacks[key]

    def edge(self, target: Figure, armed: Figure | None = None) -> float:
        """By what factor traits change the worth of that attack."""
        armed, tables = armed or self.own, self.world.tables
        if not (traits_of(tables, armed) or traits_of(tables, target)):
            return 1.0
        if (key := (target.id, armed.weapon_in_hand)) not in self._edges:
            plain = self.world.replace(tables=without_traits(tables))
            without = self._mechanics.hits(plain, armed, target).mean_loss(target.health)
            self._edges[key] = max(0.01, self.attack(target, armed)) / max(0.01, without)
        return self._edges[key]

    def set_off(self, attacker: Figure, target: Figure, hits: Hits | None = None) -> float:
        """What traits add to an attack by the effects that its hits set off."""
        rules = mechanisms_of(self.world.tables)
        if rules.occasions.isdisjoint(("hitting", "wounded")):
            return 0.0
        chances = defaultdict[tuple[str, FigureId], float](float)
        hits = hits or self._hits(attacker, target)
        for trait, bearer, hurt, chance in set_off_by(self.world, attacker, target, hits):
            chances[trait.key, bearer.id] += float(chance) if hurt.health > 0 else 0
        total = 0.0
        for (key, owner), chance_of_it in chances.items():
            trait, other = rules.traits[key], target.id if owner == attacker.id else attacker.id
            cause = Cause.of_trait(trait, owner, other)
            total += chance_of_it and chance_of_it * self.effects(trait.effects, cause)
        return total

    def manoeuvre(self, attempt: Attempt, after_move: World | None = None) -> float:
        """The worth of its success and its failure, each times its chance."""
        world = after_move or self.world
        row = attempt.row(world)
        cause = Cause.of_manoeuvre(row, attempt.figure, attempt.target)
        there = self if world is self.world else Reckoner(world, world.figures[self.own.id])
        success, failure = there.effects(row.success, cause), there.effects(row.failure, cause)
        if max(success, failure) <= 0:
            return 0.0
        known = attempt.chance(world)
        chance = UNKNOWN_CHANCE if known is None else float(known)
        return chance * success + (1 - chance) * failure

    def effects(self, effects: Iterable[Effect], cause: Cause) -> float:
        total = 0.0
        for effect in effects:
            if figure := self.world.figures.get(cause.recipient(effect) or ""):
                good = self.benefit(effect, cause, figure)
                total += -good if self.world.are_enemies(self.own, figure) else good
        return total

    def benefit(self, effect: Effect, cause: Cause, figure: Figure) -> float:
        """The good that one effect does to the figure on which it falls."""
        world = self.world
        if effect.kind == "text" or not would_matter(world, effect, cause, figure):
            return 0.0
        if effect.kind in ("damage", "healing"):
            return self._points(effect, figure)
        good = self._change(effect, cause, figure) if figure.up and figure.at else 0.0
        good = good and max(LATER * self._lasts(figure) * good, -figure.health)
        return good and good * float(chance_to_take_hold(world, effect, figure))

    def _lasts(self, figure: Figure) -> float:
        """Roughly the chance that it is still up in the next turn. The dying are better felled."""
        return max(0.0, 1 - self._exchange(figure)[1] / figure.health)

    def _points(self, effect: Effect, figure: Figure) -> float:
        harms = effect.kind == "damage"
        most = figure.health if harms else figure.max_health - figure.health
        chances = points_of(self.world, effect, figure).items()
        mean = sum(min(points, most) * float(chance) for points, chance in chances)
        return -mean if harms else mean

    def _change(self, effect: Effect, cause: Cause, figure: Figure) -> float:
        match effect.kind:
            case "modifier" | "condition":
                new = condition_from(self.world.tables, effect, cause)
                if any(c.name == new.name for c in figure.conditions):
                    return 0.0
                changed = evolve(figure, conditions=(*figure.conditions, new))
                return self._each_turn(figure, changed) * self._turns(figure, new)
            case "end_condition":
                ended = ended_by(self.world.tables, effect, figure)
                left = tuple(c for c in figure.conditions if c not in ended)
                turns = self._turns(figure, ended[0])
                return self._each_turn(figure, evolve(figure, conditions=left)) * turns
            case "knock_down":
                return -self._lost_turn(figure)
            case "disarm":
                # It fights on without the weapon, or spends a turn on getting it back.
                bare = self._each_turn(figure, self._mechanics.without_weapon(figure))
                return max(bare * TURNS_AHEAD, -self._lost_turn(figure))
        return 0.0

    def _turns(self, figure: Figure, condition: Condition) -> float:
        """For how many turns the condition is likely to matter."""
        row = mechanisms_of(self.world.tables).condition_named(condition.name)
        stays = 1 - float(chance_to_shake_off(self.world, row, figure)) if row else 1.0
        most = TURNS_AHEAD if condition.turns is None else min(condition.turns, TURNS_AHEAD)
        taken = self._exchange(figure)[1]
        turns: float = sum(stays**turn for turn in range(1, most + 1))
        return min(turns, figure.health / taken) if taken else turns

    def _each_turn(self, figure: Figure, changed: Figure) -> float:
        """The good that it does the figure in one turn to be so changed."""
        (dealt, taken), (deals, takes) = self._exchange(figure), self._exchange_as(changed, figure)
        blows = deals * (not self._stranded(changed)) - dealt * (not self._stranded(figure))
        others = taken - takes + self._turn_points(changed) - self._turn_points(figure)
        return (blows and blows * self._rate(figure)) + others

    def _lost_turn(self, figure: Figure) -> float:
        return self._exchange(figure)[0] * self._rate(figure)

    def _rate(self, figure: Figure) -> float:
        """What one point of the figure's blows counts. For an enemy, the odds between the sides."""
        world, own = self.world, self.own
        if not world.are_enemies(own, figure):
            return 1.0
        if figure.id not in self._rates:
            ours = self._strength(world.friends_among(own, world.fighters), figure)
            theirs = max(0.01, self._strength(enemies(world, own), own))
            self._rates[figure.id] = max(1 / MAX_ODDS, min(MAX_ODDS, ours / theirs))
        return self._rates[figure.id]

    def _strength(self, side: Sequence[Figure], target: Figure) -> float:
        """What they would all deal to the target in a turn, judged by the nearest few."""
        few = sorted(side, key=lambda figure: distance(figure.hex, target.hex))[:MAX_TARGETS]
        dealt = sum(self._hits(figure, target).mean_loss() for figure in few)
        return dealt * len(side) / len(few) if few else 0.0

    def _stranded(self, figure: Figure) -> bool:
        """Whether it is held where no blow of its own reaches anybody."""
        tables = self.world.tables
        if not holds(tables, figure) or self._mechanics.shoots(self.world, figure):
            return False
        reach = reach_of(tables, figure, figure.weapon_in_hand)
        return all(distance(figure.hex, e.hex) > reach for e in enemies(self.world, figure))

    def _turn_points(self, figure: Figure) -> float:
        traits = Occasion("turn", figure).traits(self.world.tables)
        effects = (e for t in traits for e in t.effects if e.kind in ("damage", "healing"))
        return sum(self._points(effect, figure) for effect in effects)

    def _exchange(self, figure: Figure) -> tuple[float, float]:
        """The damage that the figure deals in a turn, and that which it takes."""
        if figure.id not in self._exchanges:
            self._exchanges[figure.id] = self._exchange_as(figure, figure)
        return self._exchanges[figure.id]

    def _exchange_as(self, changed: Figure, figure: Figure) -> tuple[float, float]:
        world, own = self.world, self.own
        foes = {foe.id: foe for foe in contacts(world, figure)}
        if world.are_enemies(own, figure):
            foes = {own.id: own} | foes
        elif not foes:
            nearest = sorted(enemies(world, figure), key=lambda e: distance(e.hex, figure.hex))
            foes = {foe.id: foe for foe in nearest[:1]}
        if not foes:
            return 0.0, 0.0
        dealt = self._hits(changed, next(iter(foes.values()))).mean_loss()
        return dealt, sum(self._hits(foe, changed).mean_loss() for foe in foes.values())

    def _hits(self, attacker: Figure, target: Figure) -> Hits:
        world = self.world
        for figure in (attacker, target):
            if world.figures[figure.id] is not figure:
                world = world.with_figure(figure)
        return self._mechanics.hits(world, attacker, target)
