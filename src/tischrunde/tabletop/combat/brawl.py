"""One blow without map or turns: the game master says who strikes whom."""

from tischrunde.engine import FigureCommand, FigureId, Game, Prompt
from tischrunde.engine.world import W
from tischrunde.tabletop.combat.targets import reveal_attacker


class Brawl(FigureCommand[W]):
    """One blow outside a fight. A rule set's subclass has a `kind` and calls its usual attack."""

    sender = "game master"
    target: FigureId

    def preview(self, world: W) -> Prompt:
        """The blow's odds. Raises a `Refusal` if it is not possible."""
        raise NotImplementedError

    async def strike(self, game: Game[W]) -> None:
        raise NotImplementedError

    def check(self, world: W) -> None:
        self.preview(world)

    async def run(self, game: Game[W]) -> None:
        await reveal_attacker(game, self.figure)
        await self.strike(game)
