"""A campaign's history, event by event, with the world and the plan that each event met."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any, Generic

from tischrunde.campaign.bots.driver import BOT_SEAT
from tischrunde.campaign.history.commits import Commit, read_commit
from tischrunde.campaign.history.rebuild import replays_the_same
from tischrunde.campaign.storage.store import Store
from tischrunde.dice import Throw
from tischrunde.engine import Command, Event, FigureId, Roll, RuleSet, Runner, Step, World
from tischrunde.engine.codec import Codec
from tischrunde.engine.world import W

TIMES = "SELECT id, datetime(made) || '+00:00' FROM commits WHERE datetime(made) IS NOT NULL"
MOVES_SEVERAL = "all-attack"
"""The kind of the game master's command that makes the moves of its `figures`."""


@dataclass(frozen=True)
class Happening(Generic[W]):
    """One event, and what it cannot tell by itself."""

    event: Event[Any]
    before: W
    after: W
    command: Command[Any] | None
    """The command of its action. Events that no command caused have none."""
    roll: Roll[Any] | None
    """The roll whose dice led to it, as it was planned when they fell. `None` also where an
    older version played the action differently."""
    rolled_on: W
    """The world in which its step began, on which `roll` was planned."""
    dictated: bool
    """Whether the game master said what that roll shows, or an earlier one without an event,
    such as the first in a contest."""
    waits: bool
    """Whether its action was still open after its step."""

    @property
    def directed(self) -> bool:
        """Whether one of the game master's tools caused it, and no figure's move."""
        command = self.command
        return bool(command and command.sender == "game master" and command.kind != MOVES_SEVERAL)


@dataclass(frozen=True)
class PlayedStep:
    step: Step
    happenings: tuple[Happening[Any], ...]


@dataclass(frozen=True)
class PlayedCommit:
    commit: Commit
    made: datetime | None
    """When it was first played. A correction does not move that."""
    steps: tuple[PlayedStep, ...]
    world: World

    @property
    def by_bot(self) -> bool:
        return self.commit.seat == BOT_SEAT

    @property
    def moved(self) -> tuple[FigureId, ...]:
        """The figures whose moves its sender chose."""
        command = self.commit.steps[0].command if self.commit.steps else None
        if command and command.kind == MOVES_SEVERAL:
            return tuple(vars(command)["figures"])
        return (command.actor,) if command and command.sender == "player" and command.actor else ()


def played_commits(
    store: Store, ruleset: RuleSet[Any], progress: Callable[[int, int], object]
) -> Iterator[PlayedCommit]:
    """The commits that lead to the present, oldest first. What was undone is not among them."""
    codec, rows = Codec(ruleset), list(store.chain(store.newest_commit()))
    times = dict(store.execute(TIMES).fetchall())
    replay = _Replay(ruleset.world_type(tables=ruleset.load_tables()))
    for done, row in enumerate(reversed(rows)):
        progress(done, len(rows))
        commit = read_commit(*row, codec)
        made = times.get(commit.replays or commit.id)
        steps = tuple(map(replay.take, commit.steps))
        yield PlayedCommit(commit, made and datetime.fromisoformat(made), steps, replay.world)


class _Replay:
    """Folds the stored events, and plays each action that waited again to learn its plans."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._runner = Runner(world)
        self._commands: dict[str, Command[Any]] = {}
        self._dictated: set[str] = set()
        """The actions with a dictated roll that has had no event yet."""

    def take(self, step: Step) -> PlayedStep:
        if step.command is not None:
            self._commands[step.action] = step.command
        command, start = self._commands.get(step.action), self.world
        roll, happenings = self._replay(step), []
        dictated = step.action in self._dictated or _is_dictated(step, start)
        (self._dictated.add if dictated and not step.events else self._dictated.discard)(
            step.action
        )
        for event in step.events:
            before, self.world = self.world, event.apply(self.world)
            happenings.append(
                Happening(event, before, self.world, command, roll, start, dictated, step.open)
            )
        if not step.open:
            self._commands.pop(step.action, None)
        return PlayedStep(step, tuple(happenings))

    def _replay(self, step: Step) -> Roll[Any] | None:
        """The roll that the step answers. An action that goes differently today is given up."""
        runner, request = self._runner, None
        if step.action not in runner.open_actions and not (step.command and step.open):
            return None
        runner.world = self.world
        if isinstance(step.answer, Throw):
            with suppress(Exception):  # Today's rules may fail on what an older version played.
                request = next(p.request for p in runner.pending if p.id == step.request)
        same = replays_the_same(runner, step)
        return request if same and isinstance(request, Roll) else None


def _is_dictated(step: Step, world: World) -> bool:
    """Rolled dice have faces and real ones are marked, so a bare total is a dictated one."""
    return any(step.answer == Throw(shows) for shows in world.dictated.values())


def stretches(
    action: Sequence[Happening[W]], begins: Callable[[Happening[W]], bool]
) -> Iterator[tuple[Happening[W], Sequence[Happening[W]]]]:
    """Each happening that `begins` something, with those that follow it up to the next."""
    starts = [index for index, each in enumerate(action) if begins(each)]
    for start, stop in pairwise((*starts, len(action))):
        yield action[start], action[start + 1 : stop]
