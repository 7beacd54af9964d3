"""A running campaign: it checks each seat's permissions, and holds the campaign's parts."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from typing import Any

from tischrunde.campaign.bots.driver import Bots
from tischrunde.campaign.chronicle.entries import Chronicle, Entry
from tischrunde.campaign.chronicle.knowledge import with_strangers
from tischrunde.campaign.chronicle.remarks import Remarks
from tischrunde.campaign.history import interruptions
from tischrunde.campaign.history.audiences import audiences_of
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.commits import Commit, action_id
from tischrunde.campaign.history.corrections import Corrections
from tischrunde.campaign.history.tree import History
from tischrunde.campaign.history.undo import Rewinder
from tischrunde.campaign.journal.journal import Journal
from tischrunde.campaign.recap.recap import Recap
from tischrunde.campaign.seats.petitions import Petitions
from tischrunde.campaign.seats.reclaims import Reclaims
from tischrunde.campaign.seats.seat import Role, Seat, Seats, new_token
from tischrunde.campaign.seats.seating import Seating
from tischrunde.campaign.storage.store import Store
from tischrunde.dice import Dice, Pool, Throw
from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Prompt,
    Request,
    Roll,
    RuleSet,
    Step,
    Viewer,
    World,
)
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.free_rolls import FreeRoll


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
    subject: str | None = None


class Campaign:
    """One campaign in play. Its parts, such as `seating` and `journal`, hold the other operations.

    Operations take a seat's id. Each either saves its whole result or raises a `Refusal`.
    """

    def __init__(self, store: Store, rng: random.Random | None = None) -> None:
        self.store, self.name = store, store.campaign_name()
        self.writer = writer = CommitWriter(store, rng)
        self.ruleset, self.seats, self.history = writer.ruleset, writer.seats, writer.history
        self.subscribers = writer.subscribers
        self.seating = Seating(writer)
        self.bots = Bots(writer)
        self.rewinder = Rewinder(writer)
        self.corrections = Corrections(writer)
        self.petitions = Petitions(writer, self.submit)
        self.journal = Journal(writer)
        self.reclaims = Reclaims(writer, self.journal)
        self.log = Chronicle(writer, self.journal)
        self.remarks = Remarks(writer, self.journal, self.log)
        self.recap = Recap(writer, self.journal, self.log)

    @classmethod
    def create(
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
        audiences = audiences_of(ruleset.world_type(tables=ruleset.load_tables()), steps)
        with store.transaction():
            for key, value in {**settings, "invitation": new_token()}.items():
                store.put_setting(key, value)
            Seats(store).write(Seat(role=Role.GAME_MASTER))
            first = Commit(id=1, parent=None, steps=steps, audiences=audiences)
            History(store, ruleset).write(first, None, None)
        return cls(store, rng)

    @property
    def world(self) -> World:
        """The whole game state, secrets included. Pages and the API use `view`."""
        return self.writer.runner.world

    # What a seat sees

    def view(self, seat: str) -> World:
        return self.writer.view(seat)

    def chronicle(self, seat: str) -> Iterator[Entry]:
        return self.log.entries(seat)

    def viewer(self, seat: str) -> Viewer:
        """Which figures the seat plays. The game master plays those without a player or bot."""
        if not self.seats[seat].is_game_master:
            return Viewer(
                figures=frozenset(filterfalse(self.bots.temper_of, self.seats[seat].figures))
            )
        bots = set(filter(self.bots.temper_of, self.world.figures))
        taken = bots | {figure for other in self.seats for figure in other.figures}
        return Viewer(game_master=True, figures=frozenset(self.world.figures.keys() - taken))

    def asked(self, seat: str) -> list[Asked]:
        """The open requests that the seat may answer, its own first."""
        own_seat, view = self.seats[seat], self.view(seat)
        if self.world.tables.unknown_rows and self.writer.runner.pending:
            view = view.replace(tables=self.world.tables_for_wording(own_seat.viewer))
        found = [
            Asked(
                pending.id,
                pending.action,
                request.by,
                request.prompt(with_strangers(view, self.world, request)),
                request.dice if isinstance(request, Roll) else None,
                own=own_seat in self.writer.answerers(request),
                subject=request.subject,
            )
            for pending in self.writer.runner.pending
            if own_seat.may_answer(request := pending.request)
        ]
        once = {asked.subject or asked.id: asked for asked in found}
        return sorted(once.values(), key=lambda asked: not asked.own)

    def waiting_for(self, seat: str) -> list[FigureId]:
        """The figures, of those that the seat sees, that owe an answer or else a move."""
        view = self.view(seat)
        requests = [
            request
            for request in (pending.request for pending in self.writer.runner.pending)
            if self.seats[seat].may_answer(request)
            or not (isinstance(request, FreeRoll) and request.secret)
        ]
        # A whole side's roll is owed by its players, and by the game master if it has none.
        asked = [f for r in requests for f in r.by if len(r.by) == 1 or self.seats.playing(f)]
        held_up = any(interruptions.holds_up(self.world, request) for request in requests)
        # A player's view does not tell who is unaware, and nobody waits for those.
        moving = (key for key in self.ruleset.to_act(view) if not self.world.figures[key].unaware)
        undecided = (key for key in moving if key not in self.world.deeds)
        owing = asked if held_up else [*asked, *undecided]
        named = view.figures.keys() - self.bots.passing
        return [figure for figure in dict.fromkeys(owing) if figure in named]

    # Playing

    def submit(
        self,
        seat: str,
        command: Command[Any],
        *,
        command_id: str | None = None,
        moment: str | None = None,
    ) -> int:
        """Play a command and return its commit's id. A repeated `command_id` returns the first.

        `moment` is the `World.moment` for which the command was chosen.
        """
        sender, codec = self.seats[seat], self.history.codec

        def begin(action: str) -> list[Step]:
            sender.require_may_send(command)
            if moment is not None and not self._is_now(moment, seat, command):
                raise Refusal("stale", "The game has moved on since you chose that.")
            typed = codec.as_stored(command)
            # On the seat's view first, so that no refusal gives a secret away.
            typed.admit(self.view(seat))
            return interruptions.start(self.writer.runner, action, typed)

        return self.writer.commit(sender, begin, command_id)

    def answer(
        self,
        seat: str,
        request_id: str,
        answer: int | str | None = None,
        *,
        command_id: str | None = None,
    ) -> int:
        """Answer a request with an option's key, a total of real dice, or `None` to roll."""
        sender = self.seats[seat]
        request = next((p.request for p in self.writer.runner.pending if p.id == request_id), None)

        def begin(_action: str) -> list[Step]:
            if request is None or not sender.may_answer(request):
                raise Refusal("stale", "That has already been answered, or is no longer asked.")
            if answer is None and isinstance(request, Roll):
                return [self.writer.runner.answer(request_id, request.dice.roll(self.writer.rng))]
            given = Throw(answer, real=True) if isinstance(answer, int) else answer or ""
            return [self.writer.runner.answer(request_id, given)]

        def respond(following: Request[Any]) -> Throw | None:
            # Whoever has thrown the attack by hand has the dice in hand for its damage.
            by_hand = isinstance(answer, int) and request and following.by == request.by
            return None if by_hand else self.writer.auto_roll(following)

        return self.writer.commit(sender, begin, command_id, respond)

    def undo(self, seat: str, *, command_id: str | None = None) -> None:
        self.rewinder.undo(seat, command_id=command_id)

    def redo(self, seat: str, *, command_id: str | None = None) -> None:
        self.rewinder.redo(seat, command_id=command_id)

    def cancel(self, seat: str, action: str) -> int:
        self.seats[seat].require_game_master()
        return self.writer.commit(self.seats[seat], lambda _id: [self.writer.runner.cancel(action)])

    def cancel_request(self, seat: str, request_id: str) -> int:
        """Cancel the action that asks. If it asks several for a roll each, only this one ends."""
        self.seats[seat].require_game_master()
        return self.writer.commit(
            self.seats[seat], lambda _id: [self.writer.runner.cancel_request(request_id)]
        )

    def _is_now(self, moment: str, sender: str, command: Command[Any]) -> bool:
        """Whether a moment is the present. A player's view may name it without a hidden side."""
        own = self.view(sender)
        if moment in (own.moment, command.setting(own).moment):
            return True
        views = () if own.spotlight_elsewhere else (self.view(seat.id) for seat in self.seats)
        return any(moment == view.moment and not view.spotlight_elsewhere for view in views)
