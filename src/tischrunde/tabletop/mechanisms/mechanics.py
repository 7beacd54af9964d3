"""What a rule set contributes to effects and manoeuvres: its wounds, checks and attack roll."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import import_module
from math import inf
from typing import Any, ClassVar, Generic, Self

from tischrunde.dice import Throw
from tischrunde.engine import Figure, FigureId, Game, Roll, World, evolve
from tischrunde.engine.world import W
from tischrunde.i18n import Name
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.tabletop.checks.kinds import CheckRules, Outcome
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.map.walking import Walker
from tischrunde.tabletop.mechanisms.traits import Delivery


@dataclass(frozen=True)
class Hits:
    """What one attack can do if it hits."""

    delivery: Delivery | None
    losses: Mapping[int, Fraction]
    """The chance of a hit with each loss. The rest to 1 is that of a miss."""

    @classmethod
    def among(cls, losses: Mapping[int, Fraction], hit: Fraction, how: Delivery | None) -> Self:
        """From the chance of each loss with the misses included, and the chance to hit."""
        chances = {**losses, 0: losses.get(0, Fraction(0)) - (1 - hit)}
        return cls(how, {loss: chance for loss, chance in chances.items() if chance})

    @property
    def chance(self) -> Fraction:
        return sum(self.losses.values(), Fraction(0))

    def mean_loss(self, most: float = inf) -> float:
        return sum(min(loss, most) * float(chance) for loss, chance in self.losses.items())


class Mechanics(Generic[W]):
    checks: ClassVar[CheckRules[Any]]

    def ground(self, world: W, figure: Figure) -> Walker:
        raise NotImplementedError

    def protection(self, world: W, figure: FigureId) -> int:
        """What armour takes off damage that no attack has dealt."""
        raise NotImplementedError

    def after_partial_save(self, world: W, amount: int) -> int:
        """What is left of damage or of a duration then, under rules that have such saves."""
        return amount

    def damage(
        self, world: W, effect: Effect, figure: FigureId, points: int, lessened: bool
    ) -> Damage:
        """What a partial save and then the armour leave of the points that an effect has rolled."""
        left = self.after_partial_save(world, points) if lessened else points
        stopped = min(left, self.protection(world, figure)) if effect.armour else 0
        return Damage(points, points - left, stopped)

    def hits(self, world: W, attacker: Any, target: Any) -> Hits:
        """The odds of an attack with the weapon in hand, as if the target were in reach."""
        raise NotImplementedError

    def shoots(self, world: W, figure: Any) -> bool:
        raise NotImplementedError

    def without_weapon(self, figure: Any) -> Any:
        return evolve(figure, weapon=None)

    async def lose(self, game: Game[W], figure: FigureId, damage: Damage) -> None:
        """Takes health, and sets off no trait."""
        raise NotImplementedError

    def can_fall(self, world: W, figure: Figure) -> bool:
        return False

    async def knock_down(self, game: Game[W], figure: FigureId) -> None:
        raise NotImplementedError

    async def disarm(self, game: Game[W], figure: FigureId) -> None:
        raise NotImplementedError

    def attack_roll(self, world: W, figure: FigureId, target: FigureId, row: Manoeuvre) -> Roll[W]:
        """A manoeuvre's roll to hit. Its prompt has the odds, and says nothing of damage."""
        raise NotImplementedError

    def named_modifiers(self, plan: Any) -> Iterable[tuple[Name, int]]:
        """What traits and conditions add to a manoeuvre's roll or take from it, by their names."""
        return ()

    def attack_outcome(self, plan: Any, throw: Throw) -> Outcome:
        raise NotImplementedError


def mechanics_of(world: World) -> Mechanics[Any]:
    """The mechanics of a world's rules: `MECHANICS` in the module `mechanics` beside its class."""
    return _beside(type(world).__module__)


@cache
def _beside(module: str) -> Mechanics[Any]:
    # By name, since they need all of the rule set's procedures, and those set effects off.
    found: Mechanics[Any] = import_module("..mechanics", module).MECHANICS
    return found
