"""What open actions hold up, and ending those of figures that are taken out of their scene."""

from collections.abc import Set
from typing import Any

from tischrunde.engine import Command, FigureId, Request, Runner, Step, Waivable, World
from tischrunde.tabletop.free_rolls import FreeRoll


def holds_up(world: World, request: Request[Any]) -> bool:
    """Whether play in the spotlight waits for it. It does not for free rolls and other scenes."""
    elsewhere = request.by and all(world.around(key) is not world for key in request.by)
    return not (elsewhere or isinstance(request, FreeRoll))


def start(runner: Runner[Any], action: str, command: Command[Any]) -> list[Step]:
    """Start a command. One that `removes` a figure from an open action needs `overrule`.

    The caller has checked it on the sender's view, so `removes` can rely on its fields.
    """
    removed = command.removes(runner.world)
    actions = _actions_aimed_at(runner, removed) | _actions_of(runner, removed)
    requests = _requests_of(runner, removed)
    if (held := {**actions, **requests}) and not command.overrule:
        raise Waivable(
            "in-action",
            "{name} is in an action that is still open. Going ahead cancels that action.",
            name=runner.world.figures[next(iter(held.values()))],
        )
    # Which action a request belongs to is known only while it can still be planned.
    belongs = {p.id: p.action for p in runner.pending} if requests else {}
    steps = [runner.start(action, command), *map(runner.cancel, actions)]
    for request in requests:
        if belongs[request] in runner.open_actions:
            steps.append(runner.cancel_request(request))
    return steps


def cancel_all_of(runner: Runner[Any], figures: Set[FigureId]) -> list[Step]:
    """Cancel what the figures have begun, and what waits for them alone."""
    steps = [runner.cancel(action) for action in _actions_of(runner, figures)]
    while requests := _requests_of(runner, figures):
        steps.append(runner.cancel_request(next(iter(requests))))
    return steps


def _actions_of(runner: Runner[Any], figures: Set[FigureId]) -> dict[str, FigureId]:
    return {
        action: figure
        for action, command in runner.open_actions.items()
        for figure in (command.occupies, command.actor)
        if figure and figure in figures
    }


def _actions_aimed_at(runner: Runner[Any], figures: Set[FigureId]) -> dict[str, FigureId]:
    targets = {key: vars(command).get("target", "") for key, command in runner.open_actions.items()}
    return {action: target for action, target in targets.items() if target in figures}


def _requests_of(runner: Runner[Any], figures: Set[FigureId]) -> dict[str, FigureId]:
    asked = ((pending.id, pending.request.by) for pending in runner.pending) if figures else ()
    return {request: by[0] for request, by in asked if by and figures >= set(by)}
