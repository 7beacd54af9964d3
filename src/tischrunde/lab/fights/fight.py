"""One whole fight, played by bots through the table's own procedures."""

import random
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import count
from typing import Any

from tischrunde.engine import (
    Choice,
    Command,
    Event,
    FigureId,
    Request,
    Roll,
    RuleSet,
    Runner,
    SideId,
    Step,
    World,
    evolve,
    settle,
)
from tischrunde.engine.bots import Bot, view_of_side
from tischrunde.engine.requests import Answer
from tischrunde.lab.fights.openings import Moment, Openings
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.combat.initiative import InitiativeRoll
from tischrunde.tabletop.combat.leaving import Surrendered

MAX_TURNS = 100
"""A fight that has not ended by then is cut off."""


@dataclass(frozen=True)
class Outcome:
    winner: SideId | None
    """The side that won: `None` if nobody is left, or the fight is unfinished."""
    finished: bool
    turns: int
    world: World
    surrendered: frozenset[FigureId]
    """Also the characters, whom the end of the fight has set free again."""


class _Table:
    """A fight under way, with a bot in every seat. Without `rng` its rolls are left waiting."""

    def __init__(
        self,
        ruleset: RuleSet[Any],
        bots: Mapping[SideId, Bot[Any]],
        world: World,
        rng: random.Random | None = None,
    ) -> None:
        self.ruleset, self.bots, self.rng, self.runner = ruleset, bots, rng, Runner(world)
        self.opening = True
        """Whether nothing but initiative has been rolled."""
        # Without secrets a seat's view has all that a bot looks at, so it need not be built.
        self.open_game = world.has_no_secrets

    def bots_command(self) -> Command[Any]:
        """What the bot of the next figure to act does."""
        world = self.runner.world
        figure = world.figures[self.ruleset.to_act(world)[0]]
        view = world if self.open_game else view_of_side(world, figure.side)
        return self.bots[figure.side].act(view, figure.id)

    def respond(self, request: Request[Any]) -> Answer | None:
        if isinstance(request, Roll):
            self.opening = self.opening and isinstance(request, InitiativeRoll)
            return request.dice.roll(self.rng) if self.rng else None
        assert isinstance(request, Choice)
        if not request.by:
            return request.options[0]
        world = self.runner.world
        side = world.figures[request.by[0]].side
        view = world if self.open_game else view_of_side(world, side)
        return self.bots[side].choose(view, request)

    def before_next_dice(self, start: Moment) -> Moment:
        """The last moment to which a trial leads without dice, at most the next turn's first."""
        trial, last, commands = _Table(self.ruleset, self.bots, start.world), start, start.commands
        trial.open_game, fight = self.open_game, start.world.fight

        def due(world: World, occupied: Set[str]) -> Command[Any] | None:
            nonlocal last, commands
            if not (trial.runner.idle and world.fight and fight):
                return None
            last, commands = Moment(world, commands), commands + 1
            if world.fight.turn > fight.turn:
                return None
            return self.ruleset.due(world, occupied) or trial.bots_command()

        settle(trial.runner, due, trial.respond, _ids_after(start.commands))
        for action in trial.runner.open_actions:
            trial.runner.drop(action)
        return last


def _ids_after(commands: int) -> Iterator[str]:
    return map("lab-{}".format, count(commands + 1))


def with_orders(world: World, bots: Mapping[SideId, Bot[Any]]) -> World:
    """The world in which each figure on the map has its bot's standing orders."""
    for figure in world.on_map:
        if not (orders := bots[figure.side].orders).items() <= figure.orders.items():
            world = world.with_figure(evolve(figure, orders={**figure.orders, **orders}))
    return world


def play_fight(
    ruleset: RuleSet[Any],
    world: World,
    bots: Mapping[SideId, Bot[Any]],
    rng: random.Random,
    watch: Callable[[list[Step], World], None] | None = None,
    openings: Openings | None = None,
) -> Outcome:
    """Starts the fight, or takes up a running one without its open actions.

    `watch` is given what followed from each command, and the world after it. With the `openings`
    of this world and these bots the outcome is the same, but what they know is not played again.
    """
    table = _Table(ruleset, bots, with_orders(world, bots), rng)
    runner, ids, commands, turns = table.runner, _ids_after(0), 0, 1
    steps = [] if world.fight else [runner.start(next(ids), ruleset.start_fight())]
    while True:
        steps += settle(runner, ruleset.due, table.respond, ids)
        if watch:
            watch(steps, runner.world)
        fight = runner.world.fight
        if fight is None or fight.turn > MAX_TURNS:
            break
        turns = fight.turn
        if openings and table.opening:
            commands += sum(step.command is not None for step in steps)
            ahead = openings.after(Moment(runner.world, commands), table.before_next_dice)
            if ahead.commands > commands:
                runner.world, commands = ahead
                steps, ids = [], _ids_after(commands)
                continue
        steps = [runner.start(next(ids), table.bots_command())]
    return _outcome(runner.world, turns, [event for step in steps for event in step.events])


def _outcome(end: World, turns: int, last_events: list[Event[Any]]) -> Outcome:
    won = next((event.winner for event in last_events if isinstance(event, FightEnded)), None)
    freed = [event.figure for event in last_events if isinstance(event, Surrendered)]
    surrendered = [figure.id for figure in end.on_map if figure.surrendered]
    return Outcome(won, end.fight is None, turns, end, frozenset(freed + surrendered))
