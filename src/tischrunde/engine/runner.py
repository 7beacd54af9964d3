"""Steps procedures, applies their events and keeps track of what they wait for."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from tischrunde.dice import Throw
from tischrunde.engine.copying import immutable
from tischrunde.engine.records import Cancelled, Command, Event, Lapsed
from tischrunde.engine.requests import All, Answer, Choice, Each, Request, Roll, Wait
from tischrunde.engine.waivers import waiver
from tischrunde.engine.world import W, World
from tischrunde.i18n import Refusal


@immutable
class Pending:
    id: str
    action: str
    request: Request[Any]


@immutable
class Step:
    """One part of an action: what caused it, and the events until it waited again.

    The cause is a command, an answer to a request, or a request alone if that was no longer
    needed or was cancelled.
    """

    action: str
    events: tuple[Event[Any], ...]
    open: bool
    command: Command[Any] | None = None
    request: str | None = None
    answer: Answer | None = None

    @property
    def cancels(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Cancelled)


@dataclass(eq=False, slots=True)
class _Task:
    """A coroutine of an action. `All` forks several, and the last to end resumes their parent."""

    procedure: Coroutine[Any, Any, Any]
    parent: _Task | None = None
    children: Sequence[_Task] = ()
    independent: bool = False
    """Whether it can be cancelled without its siblings."""
    finished: bool = False
    result: Any = None
    wait: Wait | None = None
    wait_id: str = ""
    planned_on: World | None = None


class _Action(Generic[W]):
    """An open action. It is also the `Game` that its procedure sees."""

    world: W
    """The runner's world in the command's `setting`, set before the procedure or a plan runs."""

    def __init__(self, action_id: str, command: Command[Any]) -> None:
        self.id, self.command, self.serial = action_id, command, 0
        self.tasks = [_Task(command.run(self))]

    def fresh_id(self) -> str:
        self.serial += 1
        return f"{self.id}.{self.serial}"


class Runner(Generic[W]):
    """A world and its open actions. A refused call changes nothing."""

    def __init__(self, world: W) -> None:
        self.world = world
        self._actions: dict[str, _Action[W]] = {}

    @property
    def open_actions(self) -> dict[str, Command[Any]]:
        return {action.id: action.command for action in self._actions.values()}

    @property
    def idle(self) -> bool:
        """Whether no action is open."""
        return not self._actions

    @property
    def occupied(self) -> set[str]:
        return {what for a in self._actions.values() if (what := a.command.occupies)}

    @property
    def occupied_in_spotlight(self) -> set[str]:
        """What the rules have to wait for. An action in another scene holds up no fight."""
        world = self.world
        if not world.apart:
            return self.occupied
        here = (c for c in self.open_actions.values() if world.around(c.actor) is world)
        return {what for command in here if (what := command.occupies)}

    @property
    def pending(self) -> list[Pending]:
        """The open requests, as planned on the present world."""
        return [
            Pending(_request_id(task, request), action.id, request)
            for action in self._actions.values()
            for task in action.tasks
            if task.wait and isinstance(request := self._plan(action, task), Request)
        ]

    def apply(self, event: Event[Any]) -> None:
        self.world = event.apply(self.world)

    def start(self, action_id: str, command: Command[Any]) -> Step:
        command.admit(self.world)
        if self._actions and command.occupies in self.occupied:
            raise Refusal("busy", "Another action has to be finished first.")
        mark = waiver(command, self.world) if command.overrule else None
        action = self._actions[action_id] = _Action(action_id, command)
        events = self._advance(action, action.tasks[0], None, [])
        if mark:
            events.append(mark)
        return Step(action_id, tuple(events), action_id in self._actions, command)

    def answer(self, request_id: str, answer: Answer) -> Step:
        action, task = self._waiting(request_id)
        request = self._plan(action, task)
        if not isinstance(request, Request) or _request_id(task, request) != request_id:
            raise _stale()
        return self._answer(action, task, request, answer)

    def answer_any(self, respond: Callable[[Request[Any]], Answer | None]) -> Step | None:
        """Take the first answer that `respond` gives to a pending request."""
        for action in self._actions.values():
            for task in action.tasks:
                request = self._plan(action, task) if task.wait else None
                if isinstance(request, Request) and (answer := respond(request)) is not None:
                    return self._answer(action, task, request, answer)
        return None

    def _answer(
        self, action: _Action[W], task: _Task, request: Request[Any], answer: Answer
    ) -> Step:
        request_id = _request_id(task, request)
        _check_answer(request, answer)
        events = tuple(self._advance(action, task, (request, answer), []))
        return Step(action.id, events, action.id in self._actions, None, request_id, answer)

    def resume_unneeded(self, request_id: str | None = None) -> Step | None:
        """Plan all requests again, or one, and carry on the first action that need not wait."""
        for action in self._actions.values():
            for task in action.tasks:
                outdated = task.wait and task.planned_on is not self.world
                if outdated and request_id in (None, task.wait_id):
                    plan = self._plan(action, task)
                    if not isinstance(plan, Request):
                        wait_id = task.wait_id
                        events = tuple(self._advance(action, task, plan, []))
                        return Step(action.id, events, action.id in self._actions, None, wait_id)
        return None

    def cancel(self, action_id: str) -> Step:
        if action_id not in self._actions:
            raise _stale()
        command = self._actions[action_id].command
        self.drop(action_id)
        return Step(action_id, (Cancelled(command.actor, covert=command.covert),), open=False)

    def cancel_request(self, request_id: str) -> Step:
        """Cancel the request's action, or only its own part of an `Each` that others are in."""
        action, task = self._waiting(request_id)
        siblings = task.parent.children if task.parent and task.independent else ()
        if all(other.finished or other is task for other in siblings):
            return self.cancel(action.id)
        assert task.wait
        cancelled = Cancelled(next(iter(task.wait.request.by), None), covert=action.command.covert)
        task.procedure.close()
        task.wait, task.finished = None, True
        return Step(action.id, (cancelled,), open=True, request=request_id)

    def drop(self, action_id: str) -> None:
        action = self._actions.pop(action_id, None)
        for task in action.tasks if action else ():
            task.procedure.close()

    def _waiting(self, request_id: str) -> tuple[_Action[W], _Task]:
        wait_id = request_id.partition(":")[0]
        for action in self._actions.values():
            for task in action.tasks:
                if task.wait and task.wait_id == wait_id:
                    return action, task
        raise _stale()

    def _plan(self, action: _Action[W], task: _Task) -> Request[Any] | Refusal | None:
        assert task.wait
        if task.planned_on is not self.world:
            action.world = action.command.setting(self.world)
            try:
                request = task.wait.plan()
            except Refusal as refusal:
                return refusal
            if request is None:
                return None
            task.wait.request, task.planned_on = request, self.world
        return task.wait.request

    def _advance(
        self, action: _Action[W], task: _Task, value: object, events: list[Event[Any]]
    ) -> list[Event[Any]]:
        """Resume a coroutine with a value, and add to `events` until the action waits or ends."""
        task.wait, procedure, world = None, task.procedure, self.world
        action.world = action.command.setting(world) if world.apart else world
        try:
            awaited = (
                procedure.throw(value) if isinstance(value, Refusal) else procedure.send(value)
            )
            while isinstance(awaited, Event):
                world = self.world = awaited.apply(world)
                action.world = action.command.setting(world) if world.apart else world
                events.append(awaited)
                awaited = procedure.send(None)
        except StopIteration as stop:
            task.result = stop.value
        except Refusal as refusal:
            events.append(Lapsed(action.command.actor, refusal.code, action.command.covert))
        else:
            if isinstance(awaited, All):
                task.children = [
                    _Task(child, parent=task, independent=isinstance(awaited, Each))
                    for child in awaited.procedures
                ]
                action.tasks += task.children
                for child in task.children:
                    self._advance(action, child, None, events)
            else:
                task.wait, task.wait_id, task.planned_on = awaited, action.fresh_id(), world
            return events
        task.finished, parent = True, task.parent
        if parent is None:
            del self._actions[action.id]
        elif all(child.finished for child in parent.children):
            children, parent.children = parent.children, ()
            self._advance(action, parent, [child.result for child in children], events)
        return events


def _request_id(task: _Task, request: Request[Any]) -> str:
    """A request's id. It changes with the dice or options, so that old answers are stale."""
    if isinstance(request, Roll):
        return f"{task.wait_id}:{request.dice!s}"
    assert isinstance(request, Choice)
    return f"{task.wait_id}:{zlib.crc32(repr(request.options).encode()):x}"


def _check_answer(request: Request[Any], answer: Answer) -> None:
    if isinstance(request, Roll):
        possible = request.dice.outcomes
        if not isinstance(answer, Throw) or answer.shown not in possible:
            raise Refusal(
                "impossible-throw",
                "These dice show {lowest} to {highest}. Enter what they show, without modifiers.",
                lowest=possible[0],
                highest=possible[-1],
            )
    elif isinstance(request, Choice) and answer not in request.options:
        raise Refusal("no-such-option", "That is not one of the options.")


def _stale() -> Refusal:
    return Refusal("stale", "That has already been answered, or is no longer asked.")
