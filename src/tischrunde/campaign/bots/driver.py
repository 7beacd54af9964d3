"""Bots at the table: handing figures over, and playing their moves one at a time."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tischrunde.campaign.bots.assignments import BotAssignments, Tempo
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.interruptions import holds_up
from tischrunde.campaign.seats.seat import Seat
from tischrunde.engine import (
    GAME_MASTER,
    PARTY,
    Choice,
    Command,
    FigureId,
    Reader,
    Roll,
    RuleSet,
    SideId,
    Step,
    World,
    evolve,
)
from tischrunde.engine.bots import Temper, view_of_side, viewer_for
from tischrunde.engine.bots.morale import Morale
from tischrunde.engine.runner import Pending
from tischrunde.i18n import Localizable, Refusal, _

BOT_SEAT = "bot"
"""The seat id in the commits of bots."""
MAX_IDLE_TURNS = 20
MAX_MOVES_PER_TURN = 1000

log = logging.getLogger(__name__)


def view_for(world: World, figure: FigureId) -> World:
    """The world as the figure's side knows it.

    A bot also knows who is unaware, so that it lets sleepers lie.
    """
    view = view_of_side(world, world.figures[figure].side)
    for seen in view.on_map:
        if world.figures[seen.id].unaware:
            view = view.with_figure(evolve(seen, unaware=True))
    return view


@dataclass(frozen=True)
class Decision:
    figure: FigureId
    move: Command[Any] | str | None = None
    """A command, or a choice's option, or nothing for a roll."""
    failed: bool = False


@dataclass(frozen=True)
class BotTurn:
    """The moves that bots owe at one commit. It is immutable, so any thread can `decide`."""

    ruleset: RuleSet[Any]
    world: World
    commit: int
    tempers: Mapping[FigureId, Temper]
    asked: Pending | None = None
    people_due: bool = False
    assignments: BotAssignments = field(default_factory=BotAssignments)

    def decide(self) -> Decision | None:
        """The next move, or `None` if bots would only end a phase in which a person is due."""
        ending = None
        for figure, temper in self.tempers.items():
            try:
                move = self._move(figure, temper)
            except Exception:
                log.exception("A bot found no move")
                return Decision(figure, failed=True)
            if not isinstance(move, Command) or move.actor is not None:
                return Decision(figure, move)
            ending = Decision(figure, move)
        return None if self.people_due else ending

    def _move(self, figure: FigureId, temper: Temper) -> Command[Any] | str | None:
        bot = self.assignments.bot(self.ruleset, self.world.figures[figure].side, temper)
        view = view_for(self.world, figure)
        if self.asked is None:
            return bot.act(view, figure)
        request = self.asked.request
        return bot.choose(view, request) if isinstance(request, Choice) else None


@dataclass(frozen=True)
class FightProgress:
    """Tracks a fight's total health, to notice when the bots are stuck."""

    least_health: int
    since: int
    """The turn in which all figures together first had so little."""
    turn: int
    moves: int = 0

    @classmethod
    def after(cls, last: FightProgress | None, world: World, turn: int) -> FightProgress:
        health = sum(figure.health for figure in world.standing.values())
        if last is None or turn < last.turn or health < last.least_health:
            return cls(health, turn, turn)
        return replace(last, turn=turn, moves=last.moves + 1 if turn == last.turn else 0)

    @property
    def stuck(self) -> bool:
        return self.turn - self.since >= MAX_IDLE_TURNS or self.moves >= MAX_MOVES_PER_TURN


class Bots:
    """Assigns figures to bots and plays their moves.

    A clock calls `next_turn`, lets that `decide` in any thread, and passes both to `play`.
    """

    def __init__(self, writer: CommitWriter) -> None:
        self._writer = writer
        self._seats, self._history, self._ruleset = writer.seats, writer.history, writer.ruleset
        self._progress: FightProgress | None = None
        self._pause_reason: Localizable | None = None
        self._passed: BotTurn | None = None
        self.temper_of = writer.bot_of

    @property
    def assignments(self) -> BotAssignments:
        return self._seats.game_master.crew

    # The game master's controls

    def assign_side(self, seat: str, side: SideId, temper: Temper | None) -> None:
        """Give a side to a bot. `None` takes it back, with every figure on it."""
        self._seats[seat].require_game_master()
        self._writer.world.side_name(side)
        sides = {key: t for key, t in {**self.assignments.sides, side: temper}.items() if t}
        figures = self.assignments.without(*viewer_for(self._writer.world, side).figures)
        self._save(replace(self.assignments, sides=sides, figures=figures))

    def assign_figure(self, seat: str, figure: FigureId, temper: Temper | None) -> None:
        """Give a figure to a bot. `None` takes it back. Its player keeps it meanwhile."""
        self._seats[seat].require_game_master()
        own, figures = self._writer.world.figure(figure), self.assignments.without(figure)
        assignments = replace(self.assignments, figures=figures)
        if temper or assignments.temper(own, taken=bool(self._seats.playing(figure))):
            assignments = replace(assignments, figures={**figures, figure: temper})
        self._save(assignments)

    def set_morale(self, seat: str, side: SideId, morale: Morale) -> None:
        """Set when the bots on a side flee or surrender."""
        self._seats[seat].require_game_master()
        self._writer.world.side_name(side)
        sides = {**self.assignments.morale, side: morale}
        kept = {key: each for key, each in sides.items() if each is not Morale.OFF}
        self._save(replace(self.assignments, morale=kept))

    def set_fearless(self, seat: str, figure: FigureId, fearless: bool) -> None:
        """Set whether a figure's bot fights to the end, whatever its side's morale."""
        self._seats[seat].require_game_master()
        self._writer.world.figure(figure)
        others = tuple(key for key in self.assignments.fearless if key != figure)
        self._save(replace(self.assignments, fearless=(*others, figure) if fearless else others))

    def play_alone(self, seat: str) -> None:
        """Give bots every side but the party, and start the fight if there is none."""
        self._seats[seat].require_game_master()
        writer, start, before = self._writer, self._ruleset.start_fight(), self.assignments
        if writer.world.fight is None:
            start.check(writer.world)
        sides = {side: Temper.BOLD for side in writer.world.sides if side != PARTY}
        self._progress = self._pause_reason = None
        self._save(replace(before, sides={**sides, **before.sides}, paused=False))
        if writer.world.fight is None:
            writer.commit(self._seats[seat], lambda action: [writer.runner.start(action, start)])

    def set_pace(self, seat: str, tempo: Tempo | None = None, *, paused: bool = False) -> None:
        self._seats[seat].require_game_master()
        self._progress = self._pause_reason = None
        self._save(replace(self.assignments, tempo=tempo or self.assignments.tempo, paused=paused))

    def pause_reason(self, seat: str) -> Localizable | None:
        """Why the bots paused by themselves. It may name a secret, so no player is told."""
        may_read = self._seats[seat].is_game_master and self.assignments.paused
        return self._pause_reason if may_read else None

    def suggestion(self, seat: str, figure: FigureId) -> Command[Any]:
        """What the figure's bot would do, or a bold one if it has none."""
        self._seats[seat].require_game_master()
        own = self._writer.world.figure(figure)
        if figure not in self._ruleset.to_act(self._writer.world):
            raise Refusal("not-your-turn", "It is not {name}’s turn to move.", name=own)
        bot = self.assignments.bot(self._ruleset, own.side, self.temper_of(figure) or Temper.BOLD)
        return bot.act(view_for(self._writer.world, figure), figure)

    # Playing

    @property
    def passing(self) -> frozenset[FigureId]:
        """Figures whose bots want nothing more of this phase, and wait for a person to end it."""
        turn = self._passed
        current = turn.tempers if turn and turn.commit == self._history.head.id else ()
        return frozenset(filter(self.temper_of, current))

    @property
    def last_move_was_silent(self) -> bool:
        """Whether the newest commit is a bot's that left nothing to look at."""
        head, reader = self._history.head, Reader(self._writer.world, GAME_MASTER)
        events = (event for step in head.steps for event in step.events)
        return head.seat == BOT_SEAT and not any(event.log_line(reader) for event in events)

    def next_turn(self) -> BotTurn | None:
        """What bots owe now. Answers come first, and none moves while a person is asked."""
        if self.assignments.paused or self.assignments.is_empty:
            return None
        world, commit = self._writer.world, self._history.head.id
        turn = BotTurn(self._ruleset, world, commit, {}, assignments=self.assignments)
        pending = self._writer.runner.pending
        for asked in pending:
            if not self._writer.answerers(asked.request):
                return replace(turn, tempers=self._tempers(asked.request.by[0]), asked=asked)
        if any(holds_up(self._writer.world, asked.request) for asked in pending):
            return None
        due = self._ruleset.to_act(self._writer.world)
        tempers = self._tempers(*(f for f in due if f not in self._writer.runner.occupied))
        people_due = len(tempers) < len(due)
        return replace(turn, tempers=tempers, people_due=people_due) if tempers else None

    def play(self, turn: BotTurn, decision: Decision | None) -> bool:
        """Play a decision unless it is out of date, and return whether the game went on."""
        if turn.commit != self._history.head.id or self.assignments.paused:
            return False
        if decision is None:
            passing, self._passed = self.passing, turn
            if passing != self.passing:
                self._writer.subscribers.notify()
            return False
        if self._tempers(*turn.tempers) != turn.tempers or turn.assignments != self.assignments:
            return False
        name = self._writer.world.figures[decision.figure]
        if decision.failed:
            return self._pause(_("The bot found no move for {name}. Make it yourself.", name=name))
        if fight := self._writer.world.fight:
            self._progress = FightProgress.after(self._progress, self._writer.world, fight.turn)
            if self._progress.stuck:
                return self._pause(_("The fight is getting nowhere. Move someone, or end it."))
        try:
            self._commit_move(turn, decision)
        except Refusal as why:
            return self._pause(
                _("The bot’s move for {name} was refused: {why}", name=name, why=why)
            )
        if self._writer.world.fight is None:
            self._progress = None
        return True

    def step(self) -> bool:
        turn = self.next_turn()
        return turn is not None and self.play(turn, turn.decide())

    def _commit_move(self, turn: BotTurn, decision: Decision) -> None:
        seat, move = Seat(id=BOT_SEAT, figures=(decision.figure,)), decision.move

        def begin(action: str) -> list[Step]:
            if isinstance(move, Command):
                seat.require_may_send(move)
                return [self._writer.runner.start(action, move)]
            assert turn.asked
            request = turn.asked.request
            answer = request.dice.roll(self._writer.rng) if isinstance(request, Roll) else move
            return [self._writer.runner.answer(turn.asked.id, answer or "")]

        self._writer.commit(seat, begin)

    def _tempers(self, *figures: FigureId) -> dict[FigureId, Temper]:
        return {figure: temper for figure in figures if (temper := self.temper_of(figure))}

    def _pause(self, reason: Localizable) -> bool:
        self._pause_reason = reason
        self._save(replace(self.assignments, paused=True))
        return False

    def _save(self, assignments: BotAssignments) -> None:
        self._writer.save_seats(replace(self._seats.game_master, crew=assignments))
