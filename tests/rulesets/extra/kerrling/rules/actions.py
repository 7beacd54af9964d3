"""A figure's action: it moves, and may strike an enemy next to it. § Striking"""

from dataclasses import field

from tischrunde.board import Terrain
from tischrunde.dice import Check, Dice, Throw
from tischrunde.engine import Event, FigureCommand, Game, Line, Prompt, Reader, Roll, evolve, roll
from tischrunde.hexes import distance
from tischrunde.i18n import Refusal, _
from tischrunde.rulesets.kerrling.rules.world import World
from tischrunde.tabletop.combat.targets import opponents, reveal_attacker
from tischrunde.tabletop.map.walking import Path, Walker, natural_facing, walk

MOVE = 3
DICE = Dice.of(2, 6)


def walker(world: World, figure: str) -> Walker:
    return Walker(world, world.figure(figure), {Terrain.OPEN: 1})


class Acted(Event[World], kind="acted"):
    figure: str

    def apply(self, world: World) -> World:
        fight = world.fight and evolve(world.fight, acted=world.fight.acted | {self.figure})
        return world.replace(fight=fight)


class Move(FigureCommand[World], kind="move"):
    path: Path = field(default=(), kw_only=True)

    def check(self, world: World) -> None:
        if self.figure not in world.to_act():
            raise Refusal("not-your-turn", "{name} cannot act now.", name=world.figure(self.figure))
        if walker(world, self.figure).price(self.path) > MOVE:
            raise Refusal("too-far", "That is out of reach.")

    async def run(self, game: Game[World]) -> None:
        await Acted(self.figure)
        facing = natural_facing(game.world, game.world.figure(self.figure), self.path)
        await walk(game, self.figure, self.path, facing)


class StrikeRoll(Roll[World]):
    check: Check

    def prompt(self, view: World) -> Prompt:
        return Prompt(title=_("{name} lashes out", name=view.figure(self.by[0])))


class Struck(Event[World], kind="struck"):
    figure: str
    target: str
    throw: Throw
    loss: int

    def apply(self, world: World) -> World:
        target = world.figures[self.target]
        return world.with_figure(evolve(target, health=target.health - self.loss))

    def log_line(self, reader: Reader[World]) -> Line:
        title = _("{name} lashes out", name=reader.name(self.figure))
        return Line(
            title=title, throw=self.throw, text=reader.name(self.target), verdict=-self.loss
        )


class Strike(Move, kind="strike"):
    target: str

    def plan(self, world: World, path: Path = ()) -> StrikeRoll:
        """The roll at the end of `path`. The check, the preview and the procedure all use it."""
        own, other = opponents(world, self.figure, self.target)
        if distance((own.hex, *path)[-1], other.hex) > 1:
            raise Refusal("too-far", "That is out of reach.")
        return StrikeRoll(by=(own.id,), dice=DICE, check=Check(DICE, own.pluck, None))

    def check(self, world: World) -> None:
        super().check(world)
        self.plan(world, self.path)

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        await reveal_attacker(game, self.figure)
        plan, throw = await roll(lambda: self.plan(game.world))
        loss = game.world.tables.rulings.damage if plan.check.grade(throw.shown).succeeds else 0
        await Struck(self.figure, self.target, throw, loss)
