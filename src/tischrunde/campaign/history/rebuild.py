"""Rebuilding a running game from commits."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tischrunde.campaign.chronicle.knowledge import Knowledge
from tischrunde.campaign.history.commits import Commit, began_in
from tischrunde.engine import Command, Runner, Step, World


@dataclass
class Restored:
    runner: Runner[Any]
    knowledge: Knowledge[Any]
    unresumable: dict[str, Command[Any]]
    """Open actions that today's rules would have played differently."""


@dataclass(frozen=True)
class Checkpoint:
    """The game after a commit, folded up to its oldest open action, so that `resume` is quick."""

    world: World
    knowledge: Knowledge[Any]
    rest: Sequence[Commit]

    @classmethod
    def after(
        cls, world: World, knowledge: Knowledge[Any], commits: Sequence[Commit]
    ) -> Checkpoint:
        """Apply `commits`, oldest first, to the world up to the oldest open action."""
        opened = [began_in(action) for commit in commits[-1:] for action in commit.open_actions]
        closed = [commit for commit in commits if all(commit.id < first for first in opened)]
        folded = _fold(world, knowledge, closed, ())
        return cls(folded.runner.world, folded.knowledge, commits[len(closed) :])

    def resume(self) -> Restored:
        """A new game on each call, with its open actions waiting where they were."""
        still_open = self.rest[-1].open_actions if self.rest else ()
        return _fold(self.world, self.knowledge, self.rest, still_open)


def _fold(
    world: World, knowledge: Knowledge[Any], commits: Sequence[Commit], open_actions: Sequence[str]
) -> Restored:
    """Apply the commits' events. Open actions are played again, on the worlds that they met."""
    runner, resumable = Runner(world), set(open_actions)
    for commit in commits:
        before = runner.world
        for step in commit.steps:
            if step.action in resumable:
                if replays_the_same(runner, step):
                    continue
                resumable.remove(step.action)
            for event in step.events:
                runner.apply(event)
        knowledge = knowledge.after(commit.id, before, runner.world)
    lost = set(open_actions) - resumable
    steps = (step for commit in commits for step in commit.steps) if lost else ()
    return Restored(
        runner, knowledge, {s.action: s.command for s in steps if s.command and s.action in lost}
    )


def repeat_step(runner: Runner[Any], step: Step) -> Step | None:
    """Send a stored step's command, answer or cancelled request again. `None` if it has none."""
    if step.command is not None:
        return runner.start(step.action, step.command)
    if step.request is not None and step.answer is not None:
        return runner.answer(step.request, step.answer)
    if step.request is not None and step.cancels:
        return runner.cancel_request(step.request)
    return None


def replays_the_same(runner: Runner[Any], step: Step) -> bool:
    """Take a step again. If it goes differently, drop its action and leave the world as it was."""
    before = runner.world
    with suppress(Exception):  # Whatever today's rules make of it, the campaign has to open.
        again = repeat_step(runner, step) or (step.request and runner.resume_unneeded(step.request))
        if again == step:
            return True
    runner.drop(step.action)
    runner.world = before
    return False
