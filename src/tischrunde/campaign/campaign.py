"""A running campaign: the one place where commands are permitted, played and saved."""

from __future__ import annotations

import itertools
import logging
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tischrunde.campaign.chronicle import Entry, entries
from tischrunde.campaign.commits import Audience, Commit, action_id
from tischrunde.campaign.history import History
from tischrunde.campaign.seats import Role, Seat, Seats, new_token
from tischrunde.campaign.store import Store
from tischrunde.dice import Dice, Pool, Throw
from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    FigureId,
    Prompt,
    Reader,
    Request,
    Roll,
    RuleSet,
    Runner,
    Step,
    Viewer,
    World,
    settle,
)
from tischrunde.engine.drivers import Responder
from tischrunde.engine.records import Cancelled
from tischrunde.rulesets import ruleset_named
from tischrunde.tabletop.figures import AddCharacter
from tischrunde.wording import Name, Refusal
from tischrunde.wording.language import Code

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Asked:
    """A request as a seat that may answer it sees it. A choice has no dice."""

    id: str
    action: str
    by: tuple[FigureId, ...]
    prompt: Prompt
    dice: Dice | Pool | None
    own: bool
    """False when the game master sees a request that a player is expected to answer."""


class Campaign:
    """Methods take a seat's id. Each either saves its whole result or raises a `Refusal`."""

    def __init__(self, store: Store, rng: random.Random | None = None) -> None:
        self.store = store
        settings = store.settings()
        self.ruleset: RuleSet[Any] = ruleset_named(settings["rules"])
        self.name = Name(settings["name_de"], settings["name_en"])
        self.invitation = settings["invitation"]
        self.seats = Seats(store)
        self.history = History(store, self.ruleset)
        self._runner: Runner
        self._rng = rng or random.SystemRandom()
        self._subscribers: list[Callable[[], None]] = []
        self._restore()

    @classmethod
    def found(
        cls,
        path: Path | None,
        ruleset: RuleSet[Any],
        name: Name,
        events: Sequence[Event[Any]],
        rng: random.Random | None = None,
    ) -> Campaign:
        """A new campaign that begins with these events. Without a path it lives in memory."""
        store = Store(path, create=True)
        settings = {"rules": ruleset.id, "name_de": name.de, "name_en": name.en}
        steps = (Step(action_id(1, 1), tuple(events), open=False),)
        audiences = _audiences(ruleset.world_type(tables=ruleset.load_tables()), steps)
        with store.transaction():
            for key, value in {**settings, "invitation": new_token()}.items():
                store.put_setting(key, value)
            Seats(store).write(Seat(role=Role.GAME_MASTER))
            first = Commit(id=1, parent=None, steps=steps, audiences=audiences)
            History(store, ruleset).write(first, None, None)
        return cls(store, rng)

    # What a seat sees

    @property
    def world(self) -> World:
        """The whole truth. Pages and the API use `view`."""
        return self._runner.world

    def viewer(self, seat: str) -> Viewer:
        """The game master's own figures are those that no player has taken."""
        if not self.seats[seat].is_game_master:
            return self.seats[seat].viewer
        taken = {figure for other in self.seats for figure in other.figures}
        return Viewer(game_master=True, figures=frozenset(self.world.figures.keys() - taken))

    def view(self, seat: str) -> World:
        return self.world.seen_by(self.seats[seat].viewer)

    def asked(self, seat: str) -> list[Asked]:
        """What the seat may answer, its own requests first."""
        sitter, view = self.seats[seat], self.view(seat)
        found = [
            Asked(
                pending.id,
                pending.action,
                request.by,
                request.prompt(view),
                request.dice if isinstance(request, Roll) else None,
                own=sitter in self._answerers(request),
            )
            for pending in self._runner.pending
            if sitter.may_answer(request := pending.request)
        ]
        return sorted(found, key=lambda asked: not asked.own)

    def waiting_for(self, seat: str) -> list[FigureId]:
        """The figures, of those that the seat sees, that owe an answer or else a move."""
        view = self.view(seat)
        requests = [pending.request for pending in self._runner.pending]
        # A whole side's roll is owed by its players, and by the game master if it has none.
        asked = [f for r in requests for f in r.by if len(r.by) == 1 or self.seats.playing(f)]
        owing = asked if requests else self.ruleset.to_act(view)
        return [figure for figure in dict.fromkeys(owing) if figure in view.figures]

    def chronicle(self, seat: str) -> Iterator[Entry]:
        """Newest first and lazy: take as many as you show."""
        return entries(self.history.backwards(), Reader(self.world, self.seats[seat].viewer))

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` after each saved change. Gives the function that unsubscribes."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    # Playing

    def submit(
        self,
        seat: str,
        command: Command[Any],
        *,
        command_id: str | None = None,
        moment: str | None = None,
    ) -> int:
        """Play a command, and give its commit. A repeated `command_id` gives the first one.

        `moment` is the `World.moment` for which the command was chosen.
        """
        sitter, codec = self.seats[seat], self.history.codec

        def begin(action: str) -> list[Step]:
            sitter.require_may_send(command)
            if moment is not None and moment != self.world.moment:
                raise Refusal("stale", "The game has moved on since you chose that.")
            typed = codec.read_command(codec.write(command))
            # On the seat's view first, so that no refusal gives a secret away.
            typed.check(self.view(seat))
            return [self._runner.start(action, typed)]

        return self._commit(sitter, command_id, begin)

    def answer(
        self,
        seat: str,
        request_id: str,
        answer: int | str | None = None,
        *,
        command_id: str | None = None,
    ) -> int:
        """Give an option's key, or what real dice show, or nothing to have the table roll."""
        sitter = self.seats[seat]
        request = next((p.request for p in self._runner.pending if p.id == request_id), None)

        def begin(_action: str) -> list[Step]:
            if request is None or not sitter.may_answer(request):
                raise Refusal("stale", "That has already been answered, or is no longer asked.")
            if answer is None and isinstance(request, Roll):
                return [self._runner.answer(request_id, request.dice.roll(self._rng))]
            given = Throw(answer, real=True) if isinstance(answer, int) else answer or ""
            return [self._runner.answer(request_id, given)]

        def respond(following: Request[Any]) -> Throw | None:
            # Whoever has thrown the attack by hand has the dice in hand for its damage.
            by_hand = isinstance(answer, int) and request and following.by == request.by
            return None if by_hand else self._roll_unasked(following)

        return self._commit(sitter, command_id, begin, respond)

    def cancel(self, seat: str, action: str) -> int:
        self.seats[seat].require_game_master()
        return self._commit(self.seats[seat], None, lambda _new: [self._runner.cancel(action)])

    # Undo and redo

    @property
    def undo_target(self) -> int | None:
        """The commit before the newest action and the answers to it that came in a row."""
        action = None
        for commit in self.history.backwards():
            if action and commit.steps and commit.action != action:
                return commit.id
            if action and commit.parent is None:
                return commit.id
            if commit.seat is not None:
                action = action or commit.action
        return None

    @property
    def can_redo(self) -> bool:
        return self.history.head.redo is not None

    def undo(self, seat: str) -> None:
        self.seats[seat].require_game_master()
        target = self.undo_target
        if target is None:
            raise Refusal("nothing-to-undo", "There is nothing to take back.")
        self._rewind(seat, self.history.commit(target), redo=self.history.head.id)

    def redo(self, seat: str) -> None:
        self.seats[seat].require_game_master()
        if self.history.head.redo is None:
            raise Refusal("nothing-to-redo", "There is nothing to bring back.")
        target = self.history.commit(self.history.head.redo)
        self._rewind(seat, target, redo=target.redo)

    # Seats

    def join(self) -> Seat:
        return self._save_seats(Seat())

    def prefer(
        self, seat: str, *, language: Code | None = None, real_dice: bool | None = None
    ) -> Seat:
        before = self.seats[seat]
        dice = before.real_dice if real_dice is None else real_dice
        return self._save_seats(
            replace(before, language=language or before.language, real_dice=dice)
        )

    def free_characters(self, seat: str) -> list[FigureId]:
        """The characters in the seat's view that no player has taken."""
        figures = self.view(seat).figures.values()
        party = [f.id for f in figures if f.side == PARTY and not f.creature]
        return [figure for figure in party if not self.seats.playing(figure)]

    def claim(self, seat: str, figure: FigureId) -> None:
        sitter = self.seats[seat]
        if sitter.is_game_master or figure not in self.free_characters(seat):
            raise Refusal("taken", "That character is not free. Choose another.")
        self._save_seats(replace(sitter, figures=(*sitter.figures, figure)))

    def hand_over(self, seat: str, figure: FigureId, to_seat: str) -> None:
        """The game master gives any figure to a player, or with their own seat takes it."""
        self.seats[seat].require_game_master()
        self.world.figure(figure)
        if not self.seats[to_seat].is_game_master and figure in self.seats[to_seat].figures:
            return
        self.release(seat, figure)
        if not (taker := self.seats[to_seat]).is_game_master:
            self._save_seats(replace(taker, figures=(*taker.figures, figure)))

    def release(self, seat: str, figure: FigureId) -> None:
        """Hand a figure back to the game master, who can also take it."""
        if figure not in self.seats[seat].figures:
            self.seats[seat].require_game_master()
        for holder in self.seats.playing(figure):
            self._save_seats(
                replace(holder, figures=tuple(f for f in holder.figures if f != figure))
            )

    def _save_seats(self, seat: Seat) -> Seat:
        with self.store.transaction():
            self.seats.write(seat)
        self.seats.reload()
        self._announce()
        return seat

    # The write path

    def _commit(
        self,
        seat: Seat | None,
        command_id: str | None,
        begin: Callable[[str], list[Step]],
        respond: Responder | None = None,
    ) -> int:
        command_id = command_id and f"{seat and seat.id}:{command_id}"
        if command_id and (first := self.store.commit_of(command_id)):
            return first
        head, before = self.history.head.id, self.world
        ids = (action_id(head + 1, number) for number in itertools.count(1))
        steps: list[Step] = []
        try:
            steps += begin(next(ids))
            steps += settle(self._runner, self.ruleset.due, respond or self._roll_unasked, ids)
            commit = Commit(
                id=head + 1,
                parent=head,
                seat=seat.id if seat else None,
                steps=tuple(steps),
                audiences=_audiences(before, steps),
                open_actions=tuple(self._runner.open_actions),
            )
            with self.store.transaction():
                self.history.write(commit, command_id, self.world)
                if seat and not seat.is_game_master and isinstance(steps[0].command, AddCharacter):
                    added = [
                        figure for figure in self.world.figures if figure not in before.figures
                    ]
                    self.seats.write(replace(seat, figures=(*seat.figures, *added)))
        except Exception as error:
            if steps or not isinstance(error, Refusal):
                self._runner = self.history.restore().runner
            raise
        self.history.advance(commit)
        self.seats.follow(self.world.figures.values())
        self._announce()
        return commit.id

    def _answerers(self, request: Request[Any]) -> list[Seat]:
        return self.seats.playing(*request.by) or [self.seats.game_master]

    def _roll_unasked(self, request: Request[Any]) -> Throw | None:
        if not isinstance(request, Roll):
            return None
        for seat in self._answerers(request):
            if seat.real_dice or (request.awaited and not seat.is_game_master):
                return None
        return request.dice.roll(self._rng)

    def _rewind(self, seat: str, target: Commit, redo: int | None) -> None:
        """Nothing is deleted: a new commit names an earlier one as its parent."""
        commit = Commit(
            id=self.history.head.id + 1,
            parent=target.id,
            seat=seat,
            open_actions=target.open_actions,
            redo=redo,
        )
        with self.store.transaction():
            self.history.write(commit, None, None)
        self._restore()
        self._announce()

    def _restore(self) -> None:
        restored = self.history.restore()
        self._runner = restored.runner
        self.seats.follow(self.world.figures.values())
        if restored.unresumable:
            cancelled = (Cancelled(None, unresumable=True),)
            steps = [Step(action, cancelled, open=False) for action in restored.unresumable]
            self._commit(None, None, lambda _new: steps)

    def _announce(self) -> None:
        for changed in tuple(self._subscribers):
            try:
                changed()
            except Exception:
                log.exception("A screen could not be updated")


def _audiences(world: World, steps: Sequence[Step]) -> tuple[Audience, ...]:
    audiences = []
    for step in steps:
        for event in step.events:
            world = event.apply(world)
            audiences.append(event.audience(world))
    return tuple(audiences)
