"""Playing the history again from before a slip, with the dice as they fell. Nothing is saved here.

That is accepted only if all that others have done since comes out as it did.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from tischrunde.campaign.history.commit_writer import audiences_of
from tischrunde.campaign.history.commits import Commit, action_id
from tischrunde.campaign.history.follow_up import applied, settle_table
from tischrunde.campaign.history.rebuild import Checkpoint, goes_the_same
from tischrunde.dice import Throw
from tischrunde.engine import Answer, Command, Request, Roll, Step, World
from tischrunde.engine.drivers import Due, Responder
from tischrunde.engine.records import Corrected, UnknownCommand
from tischrunde.engine.world import KeptThrow
from tischrunde.i18n import Refusal
from tischrunde.tabletop.combat.initiative import InitiativeRoll
from tischrunde.tabletop.figures.absence import SitOut
from tischrunde.tabletop.game_master.overrides import dictated_throw
from tischrunde.tabletop.kept_throws import ThrowsKept, keep_throw, still_wanted, take_throw


@dataclass(frozen=True)
class Played:
    """A commit as it was first played, with what its dice were thrown for."""

    commit: Commit
    answered: Roll[Any] | None
    """The roll that its sender answered, if it began with one."""
    entered: KeptThrow | None
    """That answer."""
    rolled: tuple[KeptThrow, ...]
    """What the table threw after it."""


@dataclass(frozen=True)
class Stretch:
    """A slip and all that came after it."""

    start: Checkpoint
    slip: Played
    later: Sequence[Played]
    put_off: Sequence[KeptThrow]
    """Throws that an earlier correction within the stretch kept, and that are still waiting."""

    @classmethod
    def read(cls, start: Checkpoint, commits: Sequence[Commit]) -> Stretch:
        restored = start.resume()
        runner, played = restored.runner, []
        commands = [step.command for commit in commits for step in commit.steps]
        # The first is the move to take back, or no command. Either way it is not played again.
        for command in (*restored.unresumable.values(), *commands[1:]):
            if isinstance(command, UnknownCommand):
                command.check(runner.world)
        older = list(runner.world.kept_throws)
        for commit in commits:
            answered, entered, rolled = None, None, []
            for step in commit.steps:
                if isinstance(throw := step.answer, Throw):
                    roll = next((p.request for p in runner.pending if p.id == step.request), None)
                    if not isinstance(roll, Roll):
                        raise too_late()
                    world = runner.world
                    if step is commit.steps[0]:
                        answered, entered = roll, keep_throw(world, roll, throw)
                    elif roll.dice.count and not _was_fixed(throw, roll, world, older):
                        rolled.append(keep_throw(world, roll, throw))
                if not goes_the_same(runner, step):
                    for event in step.events:
                        runner.apply(event)
            played.append(Played(commit, answered, entered, tuple(rolled)))
        put_off = [throw for throw in runner.world.kept_throws if throw not in older]
        return cls(start, played[0], played[1:], put_off)


def _was_fixed(throw: Throw, roll: Roll[Any], world: World, kept: list[KeptThrow]) -> bool:
    """Whether it was dictated or `kept`, so that it comes again by itself."""
    return throw == dictated_throw(world, roll) or throw == take_throw(kept, world, roll)


@dataclass
class _Draft:
    """A new commit, to which steps can still be added."""

    commit: Commit
    before: World
    ids: Iterator[str]
    steps: list[Step] = field(default_factory=list)


class Replay:
    """One try at mending a stretch. Call `correct` or `take_back`, and then `finish`."""

    def __init__(self, stretch: Stretch, due: Due[Any], head: int) -> None:
        restored = stretch.start.resume()
        self._runner, self._knowledge = restored.runner, restored.knowledge
        self._stretch, self._due, self._head = stretch, due, head
        self._commits: list[Commit] = []
        self._draft: _Draft | None = None
        self._throws: list[KeptThrow] = []
        self._begun: list[Step] = []
        """The rules' own actions as first begun. Their ids are used again, for later answers."""

    def correct(self, throw: Throw, mark: Corrected) -> None:
        """The note of it goes into the throw's own commit, so that no undo can part them."""
        slip = self._stretch.slip
        self._again(slip, [replace(slip.commit.steps[0], answer=throw)], mark)
        for played in self._stretch.later:
            # Such as the damage of a hit that has become a miss, or the next turn's initiative.
            first, initiative = played.commit.steps[0], isinstance(played.answered, InitiativeRoll)
            may_wait = bool(first.request) and (first.action == slip.commit.action or initiative)
            if may_wait and not self._is_asked(first):
                self._throws += filter(None, (played.entered, *played.rolled))
                self._settle()
            else:
                self._repeat(played, exactly=not may_wait)

    def take_back(self, seat: str, mark: Corrected) -> None:
        for played in self._stretch.later:
            self._repeat(played, exactly=True)
        draft = self._open(seat=seat, redo=self._head)
        draft.steps.append(applied(self._runner, mark, draft.ids))

    def finish(self, respond: Responder) -> list[Commit]:
        """Play on with `respond`, keep the dice that are yet to come, and give the new commits."""
        assert self._draft
        self._throws += self._stretch.put_off
        self._settle(respond)
        world = self._runner.world
        if left := still_wanted(self._throws, world):
            kept = ThrowsKept((*world.kept_throws, *left))
            self._draft.steps.append(applied(self._runner, kept, self._draft.ids))
        self._close()
        return self._commits

    def _repeat(self, played: Played, *, exactly: bool) -> None:
        steps = played.commit.steps
        # Sitting out is the one command that follows other steps: those that cancel its actions.
        last = next((n for n, step in enumerate(steps) if isinstance(step.command, SitOut)), 0)
        sent = steps[: last + 1]
        try:
            again = self._again(played, sent)
        except Refusal:
            raise too_late() from None
        kept = (*sent, *(step for step in steps if isinstance(step.answer, Throw)))
        if exactly and any(step not in again for step in kept):
            raise too_late()

    def _again(
        self, played: Played, sent: Sequence[Step], mark: Corrected | None = None
    ) -> list[Step]:
        """A new commit in which the seat sends these steps, and the table's dice fall as before."""
        old, rest = played.commit, played.commit.steps[len(sent) :]
        draft = self._open(seat=old.seat, replays=old.replays or old.id)
        draft.steps += [*map(self._send, sent), *filter(is_mark, rest)]
        if mark:
            draft.steps.append(applied(self._runner, mark, draft.ids))
        self._throws += played.rolled
        self._begun = [step for step in rest if step.command is not None]
        self._settle()
        return draft.steps

    def _send(self, step: Step) -> Step:
        if step.command is not None:
            return self._runner.start(step.action, step.command)
        if step.request is not None and step.answer is not None:
            return self._runner.answer(step.request, step.answer)
        if step.request is not None and step.cancels:
            return self._runner.cancel_request(step.request)
        return step if is_mark(step) else self._runner.cancel(step.action)

    def _is_asked(self, step: Step) -> bool:
        return any(pending.id == step.request for pending in self._runner.pending)

    def _settle(self, respond: Responder = lambda _request: None) -> None:
        assert self._draft
        runner, fresh, coming = self._runner, self._draft.ids, list[Command[Any]]()

        def due(world: World, occupied: Set[str]) -> Command[Any] | None:
            command = self._due(world, occupied)
            coming[:] = filter(None, [command])
            return command

        def next_id() -> str:
            for step in self._begun:
                if step.command in coming:
                    self._begun.remove(step)
                    return step.action
            return next(fresh)

        def answer(request: Request[Any]) -> Answer | None:
            return take_throw(self._throws, runner.world, request) or respond(request)

        self._draft.steps += settle_table(runner, self._knowledge, due, answer, iter(next_id, ""))

    def _open(
        self, *, seat: str | None, replays: int | None = None, redo: int | None = None
    ) -> _Draft:
        self._close()
        number = self._head + len(self._commits) + 1
        parent = self._commits[-1].id if self._commits else self._stretch.slip.commit.parent
        ids = (action_id(number, n) for n in itertools.count(1))
        commit = Commit(id=number, parent=parent, seat=seat, replays=replays, redo=redo)
        self._draft = _Draft(commit, self._runner.world, ids)
        return self._draft

    def _close(self) -> None:
        if draft := self._draft:
            commit = replace(
                draft.commit,
                steps=tuple(draft.steps),
                audiences=audiences_of(draft.before, draft.steps),
                open_actions=tuple(self._runner.open_actions),
            )
            self._commits.append(commit)
            self._knowledge = self._knowledge.after(commit.id, draft.before, self._runner.world)


def is_mark(step: Step) -> bool:
    """Whether it only notes that a move was taken back or a throw corrected."""
    return any(isinstance(event, Corrected) for event in step.events)


def too_late() -> Refusal:
    return Refusal(
        "too-late", "The game has built on that since. Only the game master can go back to it."
    )
