"""Running procedures: with a responder that answers their requests, or over every outcome."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from fractions import Fraction
from typing import Any, TypeAlias

from tischrunde.dice import Throw
from tischrunde.engine.records import Command
from tischrunde.engine.requests import Answer, Choice, Request, Roll
from tischrunde.engine.runner import Runner, Step
from tischrunde.engine.world import W

Responder: TypeAlias = Callable[[Request[Any]], Answer | None]
"""Answers a request, or leaves it waiting with `None`."""

Due: TypeAlias = Callable[[W, Set[str]], Command[Any] | None]

_NOTHING = frozenset[str]()


def settle(runner: Runner[W], due: Due[W], respond: Responder, ids: Iterator[str]) -> list[Step]:
    """Answer requests and start what is due, until the game has to wait for somebody."""

    def answer(request: Request[Any]) -> Answer | None:
        no_dice = isinstance(request, Roll) and not request.dice.count
        return Throw(0) if no_dice else respond(request)

    steps: list[Step] = []
    idle = runner.idle
    while True:
        step = None if idle else runner.resume_unneeded() or runner.answer_any(answer)
        if step is None:
            command = due(runner.world, _NOTHING if idle else runner.occupied_in_spotlight)
            if command is None:
                return steps
            step = runner.start(next(ids), command)
        steps.append(step)
        idle = not step.open and (idle or runner.idle)


def outcomes(
    world: W, command: Command[Any], choose: Callable[[Choice[Any]], str] = lambda c: c.options[0]
) -> Iterator[tuple[Fraction, W]]:
    """Every world that a command can end in, with its exact chance.

    Replays the procedure over every total of every roll, so it suits single actions that cannot
    roll for ever.
    """
    branches: list[tuple[Fraction, tuple[Answer, ...]]] = [(Fraction(1), ())]
    while branches:
        chance, answers = branches.pop()
        runner = Runner(world)
        runner.start("1", command)
        for answer in answers:
            runner.answer(runner.pending[0].id, answer)
            while runner.resume_unneeded():
                pass
        if not runner.pending:
            yield chance, runner.world
            continue
        request = runner.pending[0].request
        runner.drop("1")
        if isinstance(request, Roll):
            for shown, share in request.dice.shown_distribution().chances().items():
                branches.append((chance * share, (*answers, Throw(shown))))
        elif isinstance(request, Choice):
            branches.append((chance, (*answers, choose(request))))
