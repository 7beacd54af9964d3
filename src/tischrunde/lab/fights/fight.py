"""One whole fight, played by bots through the table's own procedures."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from tischrunde.engine import (
    Choice,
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
from tischrunde.tabletop.combat.fight import FightEnded

MAX_TURNS = 100
"""A fight that has not ended by then is cut off."""


@dataclass(frozen=True)
class Outcome:
    winner: SideId | None
    """The side that won: `None` if nobody is left, or the fight is unfinished."""
    finished: bool
    turns: int
    world: World


def play_fight(
    ruleset: RuleSet[Any],
    world: World,
    bots: Mapping[SideId, Bot[Any]],
    rng: random.Random,
    watch: Callable[[list[Step], World], None] | None = None,
) -> Outcome:
    """Starts the fight, or takes up a running one without its open actions.

    `watch` is given what followed from each command, and the world after it.
    """
    for figure in world.on_map:
        orders = bots[figure.side].orders
        world = world.with_figure(evolve(figure, orders={**figure.orders, **orders}))
    runner, ids = Runner(world), map("lab-{}".format, count(1))
    # Without secrets a seat's view has all that a bot looks at, so it need not be built.
    open_game = world.has_no_secrets

    def view_of(side: SideId) -> World:
        return runner.world if open_game else view_of_side(runner.world, side)

    def respond(request: Request[Any]) -> Answer:
        if isinstance(request, Roll):
            return request.dice.roll(rng)
        assert isinstance(request, Choice)
        if not request.by:
            return request.options[0]
        side = runner.world.figures[request.by[0]].side
        return bots[side].choose(view_of(side), request)

    steps = [] if world.fight else [runner.start(next(ids), ruleset.start_fight())]
    turns = 1
    while True:
        steps += settle(runner, ruleset.due, respond, ids)
        if watch:
            watch(steps, runner.world)
        fight = runner.world.fight
        if fight is None or fight.turn > MAX_TURNS:
            break
        turns = fight.turn
        figure = runner.world.figures[ruleset.to_act(runner.world)[0]]
        steps = [runner.start(next(ids), bots[figure.side].act(view_of(figure.side), figure.id))]
    won = next((e.winner for s in steps for e in s.events if isinstance(e, FightEnded)), None)
    return Outcome(won, fight is None, turns, runner.world)
