"""Calling for a check of any figures, openly or blind."""

from typing import Any, ClassVar

from tischrunde.engine import Command, Each, Event, FigureId, Game, Line, Reader, World, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.validation import check_length
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckRules, NamedCheck, Outcome
from tischrunde.tabletop.checks.rolling import MAX_QUESTION_LENGTH, roll_check
from tischrunde.tabletop.game_master.harm import check_chosen


class BlindCheckAnnounced(Event, kind="blind-check-announced"):
    """The players hear dice fall. They learn neither for whom, nor for what, nor how."""

    figures: tuple[FigureId, ...]

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        seen = any(world.audience_of(figure) is None for figure in self.figures)
        return None if seen else self.figures

    def log_line(self, reader: Reader) -> Line | None:
        if reader.viewer.game_master:
            return None
        return Line(title=_("The game master rolls behind the screen"))


class BlindCheckBegun(GameMasterEvent, kind="blind-check-begun"):
    check: NamedCheck
    question: str = ""
    announced: bool = False

    def log_line(self, reader: Reader) -> Line:
        told = _("The players know only that dice fell.") if self.announced else _("Only for you")
        return Line(
            title=_("Blind check: {check}", check=self.check.text),
            detail=Joined((self.question, told), " · "),
        )


class BlindChecked(GameMasterEvent, kind="blind-checked"):
    figure: FigureId
    outcome: Outcome

    def log_line(self, reader: Reader) -> Line:
        text = Joined((reader.name(self.figure), self.outcome.text), ": ")
        return evolve(self.outcome.line(), text=text)


class CallForCheck(Command[W]):
    """A check of each figure. A rule set's subclass has a `kind`, and its `rules`.

    The game master throws a `blind` one. The players learn nothing of it, or if it is
    `announced`, only that dice fell.
    """

    sender = "game master"
    rules: ClassVar[CheckRules[Any]]

    figures: tuple[FigureId, ...]
    on: CheckChoice
    question: str = ""
    blind: bool = False
    announced: bool = False

    @property
    def covert(self) -> bool:
        return self.blind

    def check(self, world: W) -> None:
        check_chosen(world, self.figures)
        check_length(MAX_QUESTION_LENGTH, self.question)
        self.rules.named(world, self.on)
        for figure in self.figures:
            self.rules.plan(world, figure, self.on)
            if not (self.overrule or self.blind):
                self.rules.require_able(world, figure, self.on)

    async def run(self, game: Game[W]) -> None:
        if self.blind:
            if self.announced:
                await BlindCheckAnnounced(self.figures)
            named = self.rules.named(game.world, self.on)
            await BlindCheckBegun(named, self.question, self.announced)
        await Each(*(self._roll(game, figure) for figure in dict.fromkeys(self.figures)))

    async def _roll(self, game: Game[W], figure: FigureId) -> None:
        rolled = await roll_check(
            game, self.rules, figure, self.on, lambda _view: self.question, blind=self.blind
        )
        if rolled and self.blind:
            await BlindChecked(figure, rolled.outcome)
        elif rolled:
            await self.rules.record(game, self.on, rolled.plan, rolled.throw, self.question)
