"""In each turn every figure acts once, in any order, until one side is left. § The turn"""

from collections.abc import Set

from tischrunde.engine import Command, Event, Game, Line, Reader
from tischrunde.i18n import _
from tischrunde.rulesets.kerrling.rules.world import Fight, World
from tischrunde.tabletop.combat import fight


class TurnBegun(Event[World], kind="turn-begun"):
    turn: int

    def apply(self, world: World) -> World:
        return world.replace(fight=Fight(turn=self.turn))

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("Bout {number}", number=self.turn), heading=True)


class NextTurn(Command[World], kind="next-turn"):
    sender = "game master"

    def check(self, world: World) -> None:
        if world.fight is None:
            fight.require_enemies(world)

    async def run(self, game: Game[World]) -> None:
        await TurnBegun(game.world.fight.turn + 1 if game.world.fight else 1)


class EndFight(fight.EndFight[World], kind="end-fight"):
    pass


def due(world: World, occupied: Set[str]) -> Command[World] | None:
    if (command := fight.upkeep(world)) or world.fight is None or occupied:
        return command
    if len(world.sides_standing) < 2:
        return EndFight()
    return None if world.to_act() else NextTurn()
