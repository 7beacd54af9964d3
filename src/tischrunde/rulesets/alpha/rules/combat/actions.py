"""What all actions of a fight have in common, and the tap that they are offered for.

Every subclass of `Action` that has a `kind` is found and offered, in whichever module of `rules`
it stands. Most are a `Step`. § none: table tool
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self, TypedDict

from tischrunde.engine import Command, FigureCommand, FigureId, Game, Offer, Waivable, evolve
from tischrunde.engine.world import no_fight
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Localizable, Refusal
from tischrunde.rulesets.alpha.rules.combat.attack_plan import possible_attack
from tischrunde.rulesets.alpha.rules.combat.phases import (
    MovementUsed,
    TookTurn,
    allowance,
    require_action,
    require_turn,
    walker,
)
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.exploring.trailing import lead
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.placement import check_facing
from tischrunde.tabletop.map.riding import require_no_rider
from tischrunde.tabletop.map.walking import Path, natural_facing, walk
from tischrunde.tabletop.petition_texts import offer_text


class Rank(TypedDict, total=False):
    """The situations in which an action is offered, and its place in each. Lower comes first."""

    declare: int
    approach: int
    """The movement phase, with an enemy or nothing tapped."""
    walk: int
    """The movement phase, with a destination."""
    mount: int
    """The movement phase, with a friend tapped."""
    casting: int
    """Ahead of `melee`, for a caster who has tapped nobody."""
    melee: int
    react: int
    """At any time, for a `Reaction`."""


UNRANKED = Rank(declare=999, approach=999, walk=999, melee=999, react=999)
"""For an action that declares no rank: it comes last, under "More", and is never proposed."""


@dataclass(frozen=True)
class Tap:
    """The selected figure, and what its player has tapped on the map, if anything."""

    world: World
    figure: Figure
    at: Hex | None
    target: Figure | None
    """The tapped figure. In the movement phase, a friend or one who is down is none."""
    destination: Hex | None
    """In the movement phase, the hex to walk to: any but a target's and the figure's own."""
    advance: Advance | None
    """The search of the map that many figures share when all attack."""

    @classmethod
    def on(cls, at: Hex | None, world: World, own: Figure, advance: Advance | None = None) -> Self:
        there = next((figure for figure in world.on_map if figure.at == at), None)
        there = world.standing.get(at, there) if at else None
        attackable = there and there.up and not world.are_friends(own, there)
        if attackable or world.fighting.phase is not Phase.MOVE:
            return cls(world, own, at, there, None, advance)
        return cls(world, own, at, None, None if there is own else at, advance)

    @cached_property
    def pathfinder(self) -> Pathfinder:
        ground = walker(self.world, self.figure)
        if self.advance:
            return self.advance.pathfinder(ground, allowance(self.world, self.figure))
        return Pathfinder(ground)

    @cached_property
    def path(self) -> Path:
        """The way to the destination, or no step without one. Refuses a closed hex."""
        return self.pathfinder.to(self.destination) if self.destination else ()

    def by_preference(self, enemies: Iterable[Figure]) -> list[Figure]:
        """Sorts enemies: tapped, last round's target, nearest, easiest to strike, weakest."""
        last = self.world.fighting.last_plans.get(self.figure.id)

        def order(enemy: Figure) -> tuple[bool, bool, int, Fraction | int, float]:
            blow = possible_attack(self.world, self.figure.id, enemy.id, "strike")
            return (
                enemy is not self.target,
                not last or last.target != enemy.id,
                distance(enemy.hex, self.figure.hex),
                -blow.chance if blow else 0,
                enemy.health / enemy.max_health,
            )

        return sorted(enemies, key=order)


class Action(Command[World]):
    """A command that the table offers a figure on its turn in one of the `phases`."""

    phases: ClassVar[tuple[Phase, ...]] = (Phase.MOVE,)
    rank: ClassVar[Rank] = UNRANKED

    figure: FigureId

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator["Action"]:
        """The commands to offer, best first. One that `check` refuses is shown with the reason."""
        yield cls(tap.figure.id)

    def offer(self, world: World) -> Offer:
        """The button, with its preview."""
        raise NotImplementedError

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


class Reaction(Action):
    """An action that is offered whenever it is possible, whoever's turn or phase it is."""

    phases = tuple(Phase)

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if world.fight is None:
            raise no_fight()
        if not figure.up or figure.at is None or world.stays_out(figure):
            raise Refusal("out", "{name} is out of the fight.", name=figure)
        require_no_rider(world, figure)


class Step(Action, FigureCommand[World]):
    """A figure's turn: a move, if it likes, and then one thing. § Initiative und Reihenfolge"""

    spends_action: ClassVar[bool] = True

    path: Path = field(default=(), kw_only=True)
    facing: int | None = field(default=None, kw_only=True)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        yield cls(tap.figure.id, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        """Refuses what follows the move, given the world and the figure as they will be then."""

    async def perform(self, game: Game[World]) -> None:
        """Carries out what follows the move."""

    def describe(self, world: World) -> Offer:
        """The offer, to which `offer` adds the path and any refusal."""
        raise NotImplementedError

    def check(self, world: World) -> None:
        figure = require_turn(world, self.figure, *self.phases)
        check_facing(self.facing)
        price, objections = walker(world, figure).survey(self.path)
        if self.spends_action:
            require_action(world, figure)
            if self.figure in world.fighting.casting:
                raise Refusal("casting", "{name} is casting a spell.", name=figure)
        arrived = self.after_move(world)
        self.check_after_move(arrived, arrived.figures[self.figure])
        # What the game master can waive comes last, so that waiving it leaves nothing else.
        if self.path and not self.overrule:
            allowed = allowance(world, figure) if world.fighting.phase is Phase.MOVE else 0
            if price > allowed:
                objections.append(
                    Waivable(
                        "too-far",
                        "The way costs {price}, and {name} can move {allowed}.",
                        price=price,
                        name=figure,
                        allowed=allowed,
                    )
                )
            if objections:
                raise Waivable.together(objections)

    async def run(self, game: Game[World]) -> None:
        facing = self.final_facing(game.world)
        await TookTurn(self.figure, self.spends_action)
        if self.path and game.world.tables.manoeuvres:
            ground = walker(game.world, game.world.figures[self.figure])
            await MovementUsed(self.figure, ground.survey(self.path)[0])
        if await walk(game, self.figure, self.path, facing):
            await self.perform(game)

    def after_move(self, world: World) -> World:
        """The world with the figure at the end of its path."""
        if not self.path:
            return world
        return world.with_figure(evolve(world.figures[self.figure], at=self.path[-1]))

    def final_facing(self, world: World) -> int:
        target = world.figures.get(getattr(self, "target", None) or "")
        natural = natural_facing(world, world.figures[self.figure], self.path, target)
        return natural if self.facing is None else self.facing

    def offer(self, world: World) -> Offer:
        # Facing counts for nothing in Alpha, so the offer has none and no screen offers to turn.
        return evolve(self.describe(world), refusal=self.refusal(world), path=self.path)


class AnyTimeStep(Step):
    """A step that is also possible outside a fight, where the way to it has no limit."""

    def check(self, world: World) -> None:
        if world.fight:
            return super().check(world)
        figure = world.figure(self.figure)
        check_facing(self.facing)
        if self.path:
            if figure not in world.standing.values():
                raise figure.off_map()
            walker(world, figure).price(self.path, self.overrule)
        arrived = self.after_move(world)
        return self.check_after_move(arrived, arrived.figures[self.figure])

    async def run(self, game: Game[World]) -> None:
        if game.world.fight:
            await super().run(game)
        elif not self.path or await lead(
            game, walker, self.figure, self.path, self.final_facing(game.world)
        ):
            await self.perform(game)
