"""What a rule set contributes to effects and manoeuvres: its wounds, checks and attack roll."""

from functools import singledispatch
from typing import Any, ClassVar, Generic

from tischrunde.dice import Throw
from tischrunde.engine import Figure, FigureId, Game, Roll, World
from tischrunde.engine.world import W
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.tabletop.checks.kinds import CheckRules, Outcome
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.map.walking import Walker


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

    def attack_outcome(self, plan: Any, throw: Throw) -> Outcome:
        raise NotImplementedError


@singledispatch
def mechanics_of(world: World) -> Mechanics[Any]:
    """The mechanics of a world's rules. A rule set whose tables have traits registers its own."""
    raise NotImplementedError
