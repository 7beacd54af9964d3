"""What follows a command: the rules' due actions, dictated and kept throws, and numbering."""

from collections.abc import Iterator
from typing import Any

from tischrunde.campaign.chronicle.knowledge import Knowledge
from tischrunde.engine import Answer, Event, FigureId, Request, Runner, Step, settle
from tischrunde.engine.drivers import Due, Responder
from tischrunde.tabletop.figures.numbering import renumbering
from tischrunde.tabletop.game_master.found_rows import new_finds
from tischrunde.tabletop.game_master.overrides import DictateRoll, dictated_throw
from tischrunde.tabletop.kept_throws import ThrowsKept, still_wanted, take_throw


def play_follow_up(
    runner: Runner[Any],
    knowledge: Knowledge[Any],
    due: Due[Any],
    respond: Responder,
    ids: Iterator[str],
) -> list[Step]:
    """Play on until somebody has to answer, then number newly seen creatures and note finds.

    A dictated throw, and then one kept from a correction, are used before `respond`, once each.
    """
    dictated: list[FigureId] = []
    kept = list(runner.world.kept_throws)

    def answer(request: Request[Any]) -> Answer | None:
        throw = dictated_throw(runner.world, request)
        if throw is None or request.by[0] in dictated:
            return take_throw(kept, runner.world, request) or respond(request)
        dictated.append(request.by[0])
        return throw

    steps = settle(runner, due, answer, ids)
    steps += [runner.start(next(ids), DictateRoll(figure, None)) for figure in dictated]
    if (left := still_wanted(kept, runner.world)) != runner.world.kept_throws:
        steps.append(apply_as_step(runner, ThrowsKept(left), ids))
    if renumbered := renumbering(runner.world, knowledge.figures):
        steps.append(apply_as_step(runner, renumbered, ids))
    if found := new_finds(runner.world):
        steps.append(apply_as_step(runner, found, ids))
    return steps


def apply_as_step(runner: Runner[Any], event: Event[Any], ids: Iterator[str]) -> Step:
    """Apply an event that no command has caused, as a step of its own."""
    runner.apply(event)
    return Step(next(ids), (event,), open=False)
