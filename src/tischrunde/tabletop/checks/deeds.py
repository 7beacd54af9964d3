"""“Something else …”: a deed in a player's own words, which the game master allows as an action.

A proposed deed waits in `World.deeds` and spends nothing. A rule set supplies the `Deed` action,
which says how far one may move with it and in which phases.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from tischrunde.dice import SaveGrade
from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    World,
    evolve,
)
from tischrunde.engine.validation import check_length
from tischrunde.engine.world import ProposedDeed, W, no_fight
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckRules, NamedCheck, Outcome
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.map.walking import Path

MAX_DEED_LENGTH = 300


def quoted(words: str) -> Localizable:
    return _("“{words}”", words=words)


def check_words(words: str) -> None:
    if not words.strip():
        raise Refusal("no-deed", "Say in a few words what the figure does.")
    check_length(MAX_DEED_LENGTH, words)


def _title(name: Localizable) -> Localizable:
    return _("{name} tries something", name=name)


class DeedDone(Event, kind="deed-done"):
    figure: FigureId
    words: str

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_title(reader.name(self.figure)), text=quoted(self.words))

    def recap_line(self, reader: Reader) -> Localizable:
        return Joined((_title(reader.name(self.figure)), quoted(self.words)), ": ")


class DeedChecked(Event, kind="deed-checked"):
    figure: FigureId
    check: NamedCheck
    outcome: Outcome

    def log_line(self, reader: Reader) -> Line:
        if not reader.knows(self.figure):
            return self.outcome.line(known=False)
        return evolve(self.outcome.line(), detail=self.check.text)

    def recap_line(self, reader: Reader) -> Localizable | None:
        if (grade := self.outcome.grade) is None:
            return None
        if grade is SaveGrade.PARTIAL:
            return _("It works in part.")
        return _("It works.") if self.outcome.succeeds else _("It fails.")


class Deed(FigureCommand[W]):
    """The game master has a figure do a deed as its action, with a check `on` something or none.

    A rule set's subclass has a `kind` and its `rules`. It names this class before its own base of
    actions, which brings the move and the turn.
    """

    sender = "game master"
    rules: ClassVar[CheckRules[Any]]

    words: str
    on: CheckChoice | None = None

    def check_after_move(self, world: W, figure: Figure) -> None:
        check_words(self.words)
        if self.on:
            self.rules.named(world, self.on)
            self.rules.plan(world, self.figure, self.on)

    async def perform(self, game: Game[W]) -> None:
        await DeedDone(self.figure, self.words)
        if self.on is None:
            return
        occasion = quoted(self.words)
        if rolled := await roll_check(game, self.rules, self.figure, self.on, lambda _v: occasion):
            await DeedChecked(self.figure, rolled.named, rolled.outcome)
            await self.rules.practise(game, self.figure, self.on, rolled.outcome)

    def describe(self, world: W) -> Offer:
        title = Joined((_title(world.figure(self.figure)), quoted(self.words)), ": ")
        return Offer(label=_("Something else …"), command=self, title=title)


class DeedProposed(Event, kind="deed-proposed"):
    figure: FigureId
    deed: ProposedDeed

    def apply(self, world: World) -> World:
        return world.replace(deeds={**world.deeds, self.figure: self.deed})


class DeedDropped(Event, kind="deed-dropped"):
    figure: FigureId

    def apply(self, world: World) -> World:
        return world.replace(deeds={k: d for k, d in world.deeds.items() if k != self.figure})


class DeedTurnedDown(Event, kind="deed-turned-down"):
    figure: FigureId
    words: str

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)

    def log_line(self, reader: Reader) -> Line:
        return Line(
            title=_("The game master says no to {name}", name=reader.name(self.figure)),
            text=quoted(self.words),
            detail=_("The action is not spent."),
        )


class ProposeDeed(FigureCommand[W]):
    """Describe a deed, in place of an earlier one. A subclass has a `kind` and its `action`."""

    action: ClassVar[Callable[..., Deed[Any]]]

    words: str
    path: Path = ()
    facing: int | None = None

    def as_action(self, on: CheckChoice | None = None) -> Deed[W]:
        move = {"path": self.path, "facing": self.facing, "overrule": self.overrule}
        return type(self).action(figure=self.figure, words=self.words, on=on, **move)

    def is_early(self, world: W) -> bool:
        """Whether it is said ahead of the figure's turn, and so cannot be done at once."""
        return False

    def check(self, world: W) -> None:
        self.as_action().check(world)

    async def run(self, game: Game[W]) -> None:
        assert game.world.fight
        deed = ProposedDeed(
            self.words, game.world.fight.turn, self.path, self.facing, self.overrule
        )
        await DeedProposed(self.figure, deed)

    def petition_text(self, view: W) -> Localizable:
        return self.as_action().petition_text(view)


def _proposed(world: World, figure: FigureId) -> ProposedDeed:
    if figure not in world.deeds:
        raise Refusal("no-deed", "No deed of that figure is waiting for an answer.")
    return world.deeds[figure]


class AllowDeed(FigureCommand[W]):
    """Allow the proposed deed. A subclass has a `kind`, and the `proposal` that it answers."""

    sender = "game master"
    proposal: ClassVar[type[ProposeDeed[Any]]]

    on: CheckChoice | None = None

    def as_action(self, world: W) -> Deed[W]:
        if world.fight is None:
            raise no_fight()
        deed = _proposed(world, self.figure)
        overrule = self.overrule or deed.overruled
        proposal = self.proposal(self.figure, deed.words, deed.path, deed.facing, overrule=overrule)
        return proposal.as_action(self.on)

    def check(self, world: W) -> None:
        self.as_action(world).check(world)

    async def run(self, game: Game[W]) -> None:
        action = self.as_action(game.world)
        await DeedDropped(self.figure)
        await action.run(game)


class WithdrawDeed(Command, kind="withdraw-deed"):
    figure: FigureId

    def check(self, world: World) -> None:
        _proposed(world, self.figure)

    async def run(self, game: Game[World]) -> None:
        await DeedDropped(self.figure)


class TurnDownDeed(WithdrawDeed, kind="turn-down-deed"):
    sender = "game master"

    async def run(self, game: Game[World]) -> None:
        await DeedTurnedDown(self.figure, game.world.deeds[self.figure].words)
        await super().run(game)


def lapsed_deed(world: W, can_still_act: Callable[[W, FigureId], bool]) -> WithdrawDeed | None:
    """The withdrawal of a deed whose turn has passed, or whose figure has done something else."""
    for key, deed in world.deeds.items():
        this_turn = world.fight is not None and world.fight.turn == deed.turn
        fighting = this_turn and any(figure.id == key for figure in world.fighters)
        if not (fighting and can_still_act(world, key)):
            return WithdrawDeed(key)
    return None
