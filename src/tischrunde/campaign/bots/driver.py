"""Bots at the table: handing figures over, and playing their moves one at a time."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tischrunde.campaign.bots.assignments import Tempo
from tischrunde.campaign.seats.seat import Seat
from tischrunde.campaign.seats.seating import Seating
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
)
from tischrunde.engine.bots import Temper, viewer_for
from tischrunde.engine.runner import Pending
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.free_rolls import FreeRoll

BOT_SEAT = "bot"
"""Stands in a commit where a person's seat would."""
MOST_IDLE_TURNS = 20
MOST_MOVES_IN_A_TURN = 1000

log = logging.getLogger(__name__)


def view_for(world: World, figure: FigureId) -> World:
    """What the figure's side knows. Fog blinds only the party."""
    side = world.figures[figure].side
    view = world.seen_by(viewer_for(world, side))
    return view.with_scene(world.scene) if world.scene and side != PARTY else view


@dataclass(frozen=True)
class Decision:
    figure: FigureId
    move: Command[Any] | str | None = None
    """A command, or a choice's option, or nothing for a roll."""
    failed: bool = False


@dataclass(frozen=True)
class BotTurn:
    """What the bots owe at one commit. It holds nothing that changes, so any thread can decide."""

    ruleset: RuleSet[Any]
    world: World
    commit: int
    tempers: Mapping[FigureId, Temper]
    asked: Pending | None = None
    people_due: bool = False

    def decide(self) -> Decision | None:
        """Nothing if the bots would only end a phase in which a person still has a move."""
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
        bot, view = self.ruleset.bot(temper), view_for(self.world, figure)
        if self.asked is None:
            return bot.act(view, figure)
        request = self.asked.request
        return bot.choose(view, request) if isinstance(request, Choice) else None


@dataclass(frozen=True)
class Headway:
    """Whether a fight is getting anywhere."""

    least_health: int
    since: int
    """The turn in which all figures together first had so little."""
    turn: int
    moves: int = 0

    @classmethod
    def after(cls, last: Headway | None, world: World, turn: int) -> Headway:
        health = sum(figure.health for figure in world.standing.values())
        if last is None or turn < last.turn or health < last.least_health:
            return cls(health, turn, turn)
        return replace(last, turn=turn, moves=last.moves + 1 if turn == last.turn else 0)

    @property
    def stuck(self) -> bool:
        return self.turn - self.since >= MOST_IDLE_TURNS or self.moves >= MOST_MOVES_IN_A_TURN


class Bots(Seating):
    """Whoever keeps the time calls `bot_turn`, lets it `decide`, and calls `play_bot`."""

    _headway: Headway | None = None
    _trouble: Localizable | None = None
    _passed: BotTurn | None = None

    # The game master's word

    def hand_side_to_bot(self, seat: str, side: SideId, temper: Temper | None) -> None:
        """`None` takes the side back, with every figure on it."""
        self.seats[seat].require_game_master()
        self.world.side_name(side)
        sides = {key: t for key, t in {**self.crew.sides, side: temper}.items() if t}
        figures = self.crew.without(*viewer_for(self.world, side).figures)
        self._save_crew(replace(self.crew, sides=sides, figures=figures))

    def hand_to_bot(self, seat: str, figure: FigureId, temper: Temper | None) -> None:
        """`None` takes it back. Its player keeps the figure meanwhile."""
        self.seats[seat].require_game_master()
        own, figures = self.world.figure(figure), self.crew.without(figure)
        crew = replace(self.crew, figures=figures)
        if temper or crew.temper(own, taken=bool(self.seats.playing(figure))):
            crew = replace(crew, figures={**figures, figure: temper})
        self._save_crew(crew)

    def play_alone(self, seat: str) -> None:
        """Bots take every side but the party, and the fight starts if it can."""
        self.seats[seat].require_game_master()
        start, crew = self.ruleset.start_fight(), self.crew
        if self.world.fight is None:
            start.check(self.world)
        sides = {side: Temper.BOLD for side in self.world.sides if side != PARTY}
        self._headway = self._trouble = None
        self._save_crew(replace(crew, sides={**sides, **crew.sides}, paused=False))
        if self.world.fight is None:
            self._commit(self.seats[seat], None, lambda new: [self._runner.start(new, start)])

    def pace_bots(self, seat: str, tempo: Tempo | None = None, *, paused: bool = False) -> None:
        self.seats[seat].require_game_master()
        self._headway = self._trouble = None
        self._save_crew(replace(self.crew, tempo=tempo or self.crew.tempo, paused=paused))

    def bot_trouble(self, seat: str) -> Localizable | None:
        """Why the bots paused by themselves. It may name a secret, so no player is told."""
        return self._trouble if self.seats[seat].is_game_master and self.crew.paused else None

    def suggestion(self, seat: str, figure: FigureId) -> Command[Any]:
        """What the figure's bot would do, or a bold one if it has none."""
        self.seats[seat].require_game_master()
        own = self.world.figure(figure)
        if figure not in self.ruleset.to_act(self.world):
            raise Refusal("not-your-turn", "It is not {name}’s turn to move.", name=own)
        bot = self.ruleset.bot(self.bot_of(figure) or Temper.BOLD)
        return bot.act(view_for(self.world, figure), figure)

    # Playing

    @property
    def bots_passing(self) -> frozenset[FigureId]:
        """Figures whose bots want nothing more of this phase, and wait for a person to end it."""
        turn = self._passed
        current = turn.tempers if turn and turn.commit == self.history.head.id else ()
        return frozenset(filter(self.bot_of, current))

    @property
    def bot_went_unnoticed(self) -> bool:
        """Whether the newest commit is a bot's that left nothing to look at."""
        head, reader = self.history.head, Reader(self.world, GAME_MASTER)
        events = (event for step in head.steps for event in step.events)
        return head.seat == BOT_SEAT and not any(event.log_line(reader) for event in events)

    def bot_turn(self) -> BotTurn | None:
        """Answers come first, and no bot moves while a person is being asked in the fight."""
        if self.crew.paused or self.crew.is_empty:
            return None
        turn = BotTurn(self.ruleset, self.world, self.history.head.id, {})
        pending = self._runner.pending
        for asked in pending:
            if not self._answerers(asked.request):
                return replace(turn, tempers=self._tempers(asked.request.by[0]), asked=asked)
        if any(not isinstance(asked.request, FreeRoll) for asked in pending):
            return None
        due = self.ruleset.to_act(self.world)
        tempers = self._tempers(*(f for f in due if f not in self._runner.occupied))
        people_due = len(tempers) < len(due)
        return replace(turn, tempers=tempers, people_due=people_due) if tempers else None

    def play_bot(self, turn: BotTurn, decision: Decision | None) -> bool:
        """Gives whether the game went on. A decision that has been overtaken is dropped."""
        if turn.commit != self.history.head.id or self.crew.paused:
            return False
        if decision is None:
            passing, self._passed = self.bots_passing, turn
            if passing != self.bots_passing:
                self.announce()
            return False
        if self._tempers(*turn.tempers) != turn.tempers:
            return False
        name = self.world.figures[decision.figure]
        if decision.failed:
            return self._halt(_("The bot found no move for {name}. Make it yourself.", name=name))
        if fight := self.world.fight:
            self._headway = Headway.after(self._headway, self.world, fight.turn)
            if self._headway.stuck:
                return self._halt(_("The fight is getting nowhere. Move someone, or end it."))
        try:
            self._play(turn, decision)
        except Refusal as why:
            return self._halt(_("The bot’s move for {name} was refused: {why}", name=name, why=why))
        if self.world.fight is None:
            self._headway = None
        return True

    def step_bots(self) -> bool:
        turn = self.bot_turn()
        return turn is not None and self.play_bot(turn, turn.decide())

    def _play(self, turn: BotTurn, decision: Decision) -> None:
        seat, move = Seat(id=BOT_SEAT, figures=(decision.figure,)), decision.move

        def begin(action: str) -> list[Step]:
            if isinstance(move, Command):
                seat.require_may_send(move)
                return [self._runner.start(action, move)]
            assert turn.asked
            request = turn.asked.request
            answer = request.dice.roll(self._rng) if isinstance(request, Roll) else move
            return [self._runner.answer(turn.asked.id, answer or "")]

        self._commit(seat, None, begin)

    def _tempers(self, *figures: FigureId) -> dict[FigureId, Temper]:
        return {figure: temper for figure in figures if (temper := self.bot_of(figure))}

    def _halt(self, trouble: Localizable) -> bool:
        self._trouble = trouble
        self._save_crew(replace(self.crew, paused=True))
        return False
