"""Mending one slip without taking anything from the others.

The history is played again from before the slip. That is accepted only if everything that others
have done since comes out as it did.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tischrunde.campaign.commits import Commit, action_id
from tischrunde.campaign.ledger import Ledger, audiences_of
from tischrunde.campaign.seats import Seat
from tischrunde.dice import Throw
from tischrunde.engine import (
    Request,
    Runner,
    Step,
    World,
    settle,
)
from tischrunde.engine.records import Mended
from tischrunde.wording import Refusal

LOOK_BACK = 40
"""How many commits ago a slip may be."""


class Mending(Ledger):
    def last_move(self, seat: str) -> Commit | None:
        """The seat's newest commit, if it is a command in which nothing was rolled or revealed."""
        own = self.seats[seat].id
        commit = next(
            (c for c in self._recent_commits() if c.seat == own and not _is_mark(c)), None
        )
        if (
            commit is None
            or commit.steps[0].command is None
            or commit.steps[0].command.actor is None
        ):
            return None
        revealing = any(event.reveals for step in commit.steps for event in step.events)
        return None if revealing or _rolls(commit.steps) else commit

    def last_throw(self, seat: str) -> Commit | None:
        """The newest commit in which the seat entered real dice. For the game master, anyone's."""
        anyones = self.seats[seat].is_game_master
        for commit in self._recent_commits():
            answer = commit.steps[0].answer
            if isinstance(answer, Throw) and answer.real and (anyones or commit.seat == seat):
                return commit
        return None

    def take_back(self, seat: str, commit_id: int) -> None:
        slip = self.last_move(seat)
        if slip is None or slip.id != commit_id or slip.parent is None:
            raise _too_late()
        runner, viewer = self.history.game_at(slip.parent), self.seats[seat].viewer
        if _learned(
            runner.world.seen_by(viewer), self.history.game_at(slip.id).world.seen_by(viewer)
        ):
            raise Refusal(
                "revealed", "That move showed something new, so only the game master can undo it."
            )
        command = slip.steps[0].command
        self._replay(
            self.seats[seat], runner, slip, None, Mended(command.actor if command else None)
        )

    def correct(self, seat: str, commit_id: int, shown: int) -> None:
        """Put another total in place of one that was entered by hand."""
        slip = self.last_throw(seat)
        if slip is None or slip.id != commit_id or slip.parent is None:
            raise _too_late()
        runner, first = self.history.game_at(slip.parent), slip.steps[0]
        by = next((p.request.by for p in runner.pending if p.id == first.request), ())
        assert isinstance(first.answer, Throw)
        readers = slip.audiences[0] if first.events else None
        mark = Mended(by[0] if len(by) == 1 else None, first.answer.shown, shown, readers)
        self._replay(
            self.seats[seat], runner, slip, replace(first, answer=Throw(shown, real=True)), mark
        )

    def _recent_commits(self) -> Iterator[Commit]:
        return (c for c in itertools.islice(self.history.backwards(), LOOK_BACK) if c.steps)

    def _replay(
        self, seat: Seat, runner: Runner, slip: Commit, instead: Step | None, mark: Mended
    ) -> None:
        later = [c for c in self._recent_commits() if c.id > slip.id][::-1]
        old_head, commits = self.history.head.id, list[Commit]()

        def append(
            by: str | None, before: World, steps: Sequence[Step], redo: int | None = None
        ) -> None:
            commits.append(
                Commit(
                    id=old_head + len(commits) + 1,
                    parent=commits[-1].id if commits else slip.parent,
                    seat=by,
                    steps=tuple(steps),
                    audiences=audiences_of(before, steps),
                    open_actions=tuple(runner.open_actions),
                    redo=redo,
                )
            )

        def fresh_ids() -> Iterator[str]:
            return (action_id(old_head + len(commits) + 1, n) for n in itertools.count(1))

        if instead:
            append(
                slip.seat,
                runner.world,
                self._again(runner, (instead, *slip.steps[1:]), fresh_ids()),
            )
        for commit in later:
            before, follows = runner.world, instead is not None and commit.action == slip.action
            try:
                steps = self._again(runner, commit.steps, fresh_ids())
            except Refusal:
                if follows:  # Such as the damage of a hit that has become a miss.
                    continue
                raise _too_late() from None
            kept = (commit.steps[0], *_rolls(commit.steps))
            if not follows and any(step not in steps for step in kept):
                raise _too_late()
            append(commit.seat, before, steps)
        before, ids = runner.world, fresh_ids()
        marked = Step(next(ids), (mark,), open=False)
        append(
            seat.id,
            before,
            (marked, *settle(runner, self.ruleset.due, self._roll_unasked, ids)),
            old_head,
        )
        with self.store.transaction():
            for commit in commits:
                self.history.write(commit, None, None)
        self._restore()
        self.announce()

    def _again(self, runner: Runner, recorded: Sequence[Step], fresh: Iterator[str]) -> list[Step]:
        """Send what the seat sent, and let the table's dice fall as they fell."""
        first, *rest = recorded
        if first.command is not None:
            step = runner.start(first.action, first.command)
        elif first.request is not None and first.answer is not None:
            step = runner.answer(first.request, first.answer)
        elif isinstance(first.events[0], Mended):
            step = first
        else:
            step = runner.cancel(first.action)
        throws = {s.request: s.answer for s in _rolls(rest)}

        def respond(request: Request[Any]) -> Throw | None:
            answer = throws.get(next(p.id for p in runner.pending if p.request is request))
            return answer if isinstance(answer, Throw) else None

        ids = itertools.chain((s.action for s in rest if s.command is not None), fresh)
        return [step, *settle(runner, self.ruleset.due, respond, ids)]


def _rolls(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if isinstance(step.answer, Throw)]


def _is_mark(commit: Commit) -> bool:
    return any(isinstance(event, Mended) for event in commit.steps[0].events)


def _learned(before: World, after: World) -> bool:
    boards = (view.scene and view.scene.board for view in (before, after))
    return not after.figures.keys() <= before.figures.keys() or next(boards) != next(boards)


def _too_late() -> Refusal:
    return Refusal(
        "too-late", "The game has built on that since. Only the game master can go back to it."
    )
