"""The write path of a campaign: play, save the commit, and only then notify the pages."""

import itertools
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tischrunde.campaign.history.audiences import audiences_of
from tischrunde.campaign.history.commits import Commit, action_id, made_in
from tischrunde.campaign.history.follow_up import play_follow_up
from tischrunde.campaign.history.tree import History
from tischrunde.campaign.seats.seat import Seat, Seats
from tischrunde.campaign.storage.store import UNREADABLE, Store, why_unreadable
from tischrunde.campaign.subscribers import Subscribers
from tischrunde.dice import Throw
from tischrunde.engine import FigureId, Request, Roll, RuleSet, Runner, Step, Viewer, World
from tischrunde.engine.bots import Temper
from tischrunde.engine.drivers import Responder
from tischrunde.engine.records import Cancelled
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.combat.initiative import InitiativeRoll
from tischrunde.tabletop.figures.roster import AddCharacter


class CommitWriter:
    """Holds the running game, and saves each change of it as a commit. It checks no permission."""

    def __init__(self, store: Store, rng: random.Random | None = None) -> None:
        self.store = store
        self.ruleset: RuleSet[Any] = ruleset_named(store.settings()["rules"])
        self.seats = Seats(store)
        self.history = History(store, self.ruleset)
        self.runner: Runner
        self._views: tuple[World | None, dict[Viewer, World]] = None, {}
        self._needs_reload = False
        """Whether a reload has failed. Nothing is played until one succeeds."""
        self.rng = rng or random.SystemRandom()
        self.subscribers = Subscribers()
        self.reload()
        self._skip_referenced_ids()

    @property
    def world(self) -> World:
        return self.runner.world

    def view(self, seat: str) -> World:
        world, viewer = self.world, self.seats[seat].viewer
        if self._views[0] is not world:
            self._views = world, {}
        views = self._views[1]
        if viewer not in views:
            views[viewer] = world.seen_by(viewer)
        return views[viewer]

    def bot_of(self, figure: FigureId) -> Temper | None:
        """The temper of the bot that plays the figure, if one does."""
        own, crew = self.world.figures.get(figure), self.seats.game_master.crew
        if own is None or crew.is_empty:
            return None
        return crew.temper(own, taken=bool(self.seats.playing(figure)))

    def save_seats(self, seat: Seat, *others: Seat) -> Seat:
        """Save seats in one transaction, and return the first."""
        self.seats.save(seat, *others)
        self.subscribers.notify()
        return seat

    def commit(
        self,
        seat: Seat | None,
        begin: Callable[[str], list[Step]],
        command_id: str | None = None,
        respond: Responder | None = None,
        *,
        redo: int | None = None,
    ) -> int:
        """Play the steps of `begin` and all that follows from them, and save it as one commit.

        `begin` gets the new action's id. `respond` answers requests in place of `auto_roll`.
        A commit that completes a rewind keeps its `redo`.
        """
        command_id = stored_command_id(seat.id if seat else None, command_id)
        if command_id and (first := self.store.commit_of(command_id)):
            return first
        if self._needs_reload:
            self._roll_back(self.world)
        head, before = self.history.head.id, self.world
        ids = (action_id(head + 1, number) for number in itertools.count(1))
        steps: list[Step] = []
        try:
            steps += begin(next(ids))
            knowledge, due = self.history.knowledge, self.ruleset.due
            steps += play_follow_up(self.runner, knowledge, due, respond or self.auto_roll, ids)
            commit = Commit(
                id=head + 1,
                parent=head,
                seat=seat.id if seat else None,
                steps=tuple(steps),
                audiences=audiences_of(before, steps),
                open_actions=tuple(self.runner.open_actions),
                redo=redo,
            )
            with self.store.transaction():
                self.history.write(commit, command_id, self.world)
                if seat and not seat.is_game_master and isinstance(steps[0].command, AddCharacter):
                    new = (f for f in self.world.figures.values() if f.id not in before.figures)
                    added = [figure.id for figure in new if figure.master is None]
                    self.seats.write(replace(seat, figures=(*seat.figures, *added)))
        except Exception as error:
            if steps or self.world is not before or not isinstance(error, Refusal):
                self._roll_back(before)
            raise
        self.history.advance(commit, self.world)
        self.seats.match_figures(self.world.figures.values())
        self.subscribers.notify()
        return commit.id

    def _roll_back(self, saved: World) -> None:
        """Forget what was played but not saved, even if the file cannot be read just now."""
        self.runner, self._needs_reload = Runner(saved), True
        try:
            self.runner, self._needs_reload = self.history.restore().runner, False
        except UNREADABLE as error:
            raise why_unreadable(error) from error

    def answerers(self, request: Request[Any]) -> list[Seat]:
        """The seats that are expected to answer: no seat if the request is for bots alone."""
        people = [figure for figure in request.by if not self.bot_of(figure)]
        if request.by and not people:
            return []
        return self.seats.playing(*people) or [self.seats.game_master]

    def auto_roll(self, request: Request[Any]) -> Throw | None:
        """Roll for a request, unless a seat wants to throw real dice or to tap first."""
        if not isinstance(request, Roll):
            return None
        # When the game master throws the other side's die by hand, the players throw theirs too.
        routine = isinstance(request, InitiativeRoll) and not self.seats.game_master.real_dice
        for seat in self.answerers(request):
            by_hand = seat.real_initiative if routine else seat.real_dice
            if by_hand or (request.awaited and not seat.is_game_master):
                return None
        return request.dice.roll(self.rng)

    def reload(self) -> None:
        """Rebuild the game from the file, and cancel the actions that cannot be resumed."""
        self._needs_reload = True
        restored = self.history.restore()
        self.runner, self._needs_reload = restored.runner, False
        self.seats.match_figures(self.world.figures.values())
        if restored.unresumable:
            steps = [
                Step(action, (Cancelled(c.actor, unresumable=True, covert=c.covert),), open=False)
                for action, c in restored.unresumable.items()
            ]
            self.commit(None, lambda _new: steps)

    def _skip_referenced_ids(self) -> None:
        """Skip ids that seats still name. A restore in format 1 left them to be used again."""
        named = max((made_in(key) for seat in self.seats for key in seat.referenced_ids), default=0)
        if named > self.history.head.id:
            with self.store.transaction():
                self.history.skip_past(named)
            self.reload()


def stored_command_id(seat: str | None, command_id: str | None) -> str | None:
    """A command's id as it is stored, so that two seats can choose the same one."""
    return command_id and f"{seat}:{command_id}"
