"""Turning a new character down, and reworking it for another review."""

from dataclasses import fields
from typing import Generic

from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Reader,
    World,
    evolve,
)
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.figures.roster import F, check_newcomer, in_place_of
from tischrunde.tabletop.inventory.piles import with_own_things

MAX_REASON_LENGTH = 500
GEAR = {"money", "weapon", "armour", "shield"}


def unapproved_character(world: World, figure_id: FigureId) -> Figure:
    """The character that waits for approval. Any other figure is refused."""
    figure = world.figure(figure_id)
    if figure.approved:
        raise Refusal("approved", "{name} has already been approved.", name=figure)
    if figure.master:
        raise Refusal("companion", "{name} is approved together with its master.", name=figure)
    return figure


def reworked(figure: F, before: Figure, after: Figure) -> F:
    """The figure with what a builder has changed from `before` to `after`.

    A character from a file has more than a builder can show, and keeps it.
    """
    names = {f.name for f in fields(after) if getattr(before, f.name) != getattr(after, f.name)}
    # A draft is paid for only at the end, so its purse changes with its gear alone.
    names = names | GEAR if "items" in names else names - {"money"}
    changes = {name: getattr(after, name) for name in names}
    if "items" in names:
        same = {k: n for k, n in figure.items.items() if before.items.get(k) == after.items.get(k)}
        changes["items"] = {**after.items, **same}
    return evolve(figure, **changes)


class TurnedDown(FigureEvent, kind="turned-down"):
    word: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, turned_down=self.word)

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} goes back to the builder", name=reader.name(self.figure))
        return Line(title=title, text=self.word or None)


class Reworked(Event, Generic[F], kind="reworked"):
    figure: FigureId
    reworked: F

    def apply(self, world: World) -> World:
        return world.with_figure(self.reworked)

    def log_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("{name} has been reworked and is waiting for approval", name=name))


class TurnDown(Command, kind="turn-down"):
    """Send a new character back to its player, who reads the reason in `word` and can rework it."""

    sender = "game master"
    figure: FigureId
    word: str = ""

    def check(self, world: World) -> None:
        unapproved_character(world, self.figure)
        check_length(MAX_REASON_LENGTH, self.word)

    async def run(self, game: Game[World]) -> None:
        await TurnedDown(self.figure, self.word.strip())


class Rework(FigureCommand, Generic[F], kind="rework-character"):
    """Replace a character that is not yet approved. It keeps its seat and its companions."""

    character: F

    def check(self, world: World) -> None:
        unapproved_character(world, self.figure)
        check_newcomer(world, self.character)

    async def run(self, game: Game[World]) -> None:
        character = await with_own_things(game, self.character)
        await Reworked(self.figure, in_place_of(game.world.figures[self.figure], character))
