"""Replaying the history from before a mistake, with the dice as they fell. It saves nothing.

A replay is accepted only if all that others have done since comes out as it did.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from tischrunde.campaign.history.audiences import audiences_of
from tischrunde.campaign.history.commits import Commit, action_id
from tischrunde.campaign.history.follow_up import apply_as_step, play_follow_up
from tischrunde.campaign.history.rebuild import Checkpoint, repeat_step, replays_the_same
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
class PlayedCommit:
    """A commit as it was first played, with what its dice were thrown for."""

    commit: Commit
    answered: Roll[Any] | None
    """The roll that its sender answered, if it began with one."""
    entered: KeptThrow | None
    """That answer."""
    rolled: tuple[KeptThrow, ...]
    """What the table threw after it."""


@dataclass(frozen=True)
class Segment:
    """The commit with a mistake, and all commits after it."""

    start: Checkpoint
    mistake: PlayedCommit
    later: Sequence[PlayedCommit]
    postponed: Sequence[KeptThrow]
    """Throws that an earlier correction within the stretch kept, and that are still waiting."""

    @classmethod
    def read(cls, start: Checkpoint, commits: Sequence[Commit]) -> Segment:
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
                if not replays_the_same(runner, step):
                    for event in step.events:
                        runner.apply(event)
            played.append(PlayedCommit(commit, answered, entered, tuple(rolled)))
        postponed = [throw for throw in runner.world.kept_throws if throw not in older]
        return cls(start, played[0], played[1:], postponed)


def _was_fixed(throw: Throw, roll: Roll[Any], world: World, kept: list[KeptThrow]) -> bool:
    """Whether it was dictated or `kept`, so that it comes again by itself."""
    return throw == dictated_throw(world, roll) or throw == take_throw(kept, world, roll)


@dataclass
class _CommitBuilder:
    """A new commit, to which steps can still be added."""

    commit: Commit
    before: World
    ids: Iterator[str]
    steps: list[Step] = field(default_factory=list)


class Replay:
    """One attempt to correct a segment. Call `correct` or `take_back`, and then `finish`."""

    def __init__(self, segment: Segment, due: Due[Any], head: int) -> None:
        restored = segment.start.resume()
        self._runner, self._knowledge = restored.runner, restored.knowledge
        self._segment, self._due, self._head = segment, due, head
        self._commits: list[Commit] = []
        self._draft: _CommitBuilder | None = None
        self._throws: list[KeptThrow] = []
        self._begun: list[Step] = []
        """The rules' own actions as first begun. Their ids are used again, for later answers."""

    def correct(self, throw: Throw, mark: Corrected) -> None:
        """Replay with another throw. `mark` goes into its commit, so that no undo parts them."""
        mistake = self._segment.mistake
        self._replay_commit(mistake, [replace(mistake.commit.steps[0], answer=throw)], mark)
        for played in self._segment.later:
            # Such as the damage of a hit that has become a miss, or the next turn's initiative.
            first, initiative = played.commit.steps[0], isinstance(played.answered, InitiativeRoll)
            may_wait = bool(first.request) and (first.action == mistake.commit.action or initiative)
            if may_wait and not self._is_asked(first):
                self._throws += filter(None, (played.entered, *played.rolled))
                self._settle()
            else:
                self._repeat(played, exactly=not may_wait)

    def take_back(self, seat: str, mark: Corrected) -> None:
        for played in self._segment.later:
            self._repeat(played, exactly=True)
        draft = self._open(seat=seat, redo=self._head)
        draft.steps.append(apply_as_step(self._runner, mark, draft.ids))

    def finish(self, respond: Responder) -> list[Commit]:
        """Play on with `respond`, keep the throws that are yet to come, and return the commits."""
        assert self._draft
        self._throws += self._segment.postponed
        self._settle(respond)
        world = self._runner.world
        if left := still_wanted(self._throws, world):
            kept = ThrowsKept((*world.kept_throws, *left))
            self._draft.steps.append(apply_as_step(self._runner, kept, self._draft.ids))
        self._close()
        return self._commits

    def _repeat(self, played: PlayedCommit, *, exactly: bool) -> None:
        steps = played.commit.steps
        # Sitting out and sending away come with the steps that cancel the figures' actions.
        ends = (n for n, s in enumerate(steps) if s.cancels or isinstance(s.command, SitOut))
        sent = steps[: max(ends, default=0) + 1]
        try:
            again = self._replay_commit(played, sent)
        except Refusal:
            raise too_late() from None
        kept = (*sent, *(step for step in steps if isinstance(step.answer, Throw)))
        if exactly and any(step not in again for step in kept):
            raise too_late()

    def _replay_commit(
        self, played: PlayedCommit, sent: Sequence[Step], mark: Corrected | None = None
    ) -> list[Step]:
        """A new commit in which the seat sends these steps, and the table's dice fall as before."""
        old, rest = played.commit, played.commit.steps[len(sent) :]
        draft = self._open(seat=old.seat, replays=old.replays or old.id)
        draft.steps += [*map(self._send, sent), *filter(is_correction_note, rest)]
        if mark:
            draft.steps.append(apply_as_step(self._runner, mark, draft.ids))
        self._throws += played.rolled
        self._begun = [step for step in rest if step.command is not None]
        self._settle()
        return draft.steps

    def _send(self, step: Step) -> Step:
        if again := repeat_step(self._runner, step):
            return again
        return step if is_correction_note(step) else self._runner.cancel(step.action)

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

        self._draft.steps += play_follow_up(runner, self._knowledge, due, answer, iter(next_id, ""))

    def _open(
        self, *, seat: str | None, replays: int | None = None, redo: int | None = None
    ) -> _CommitBuilder:
        self._close()
        number = self._head + len(self._commits) + 1
        parent = self._commits[-1].id if self._commits else self._segment.mistake.commit.parent
        ids = (action_id(number, n) for n in itertools.count(1))
        commit = Commit(id=number, parent=parent, seat=seat, replays=replays, redo=redo)
        self._draft = _CommitBuilder(commit, self._runner.world, ids)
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


def is_correction_note(step: Step) -> bool:
    """Whether the step notes that a move was taken back or a throw corrected."""
    return any(isinstance(event, Corrected) for event in step.events)


def too_late() -> Refusal:
    return Refusal(
        "too-late", "The game has built on that since. Only the game master can go back to it."
    )
