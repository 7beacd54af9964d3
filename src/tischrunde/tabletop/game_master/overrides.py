"""Hiding figures, keeping their values secret, switching modifiers off, and dictating rolls."""

from typing import Any

from tischrunde.dice import Throw
from tischrunde.engine import (
    Command,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Request,
    Roll,
    World,
    check_known,
    check_range,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.combat.initiative import InitiativeRoll
from tischrunde.tabletop.map.walking import Revealed

MAX_DICTATED = 999


class Concealed(FigureEvent, kind="concealed"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, hidden=True)

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} is now hidden", name=reader.name(self.figure)))


class SetHidden(Command, kind="set-hidden"):
    sender = "game master"
    figure: FigureId
    hidden: bool

    @property
    def occupies(self) -> str | None:
        """Whoever is asked about the figure's attack has to see the figure."""
        return self.figure if self.hidden else None

    def check(self, world: World) -> None:
        world.figure(self.figure)

    async def run(self, game: Game[World]) -> None:
        if self.hidden != game.world.figures[self.figure].hidden:
            await (Concealed if self.hidden else Revealed)(self.figure)


class SecrecySet(GameMasterEvent, kind="secrecy-set"):
    figure: FigureId
    secret: bool

    def apply(self, world: World) -> World:
        return world.with_figure(evolve(world.figures[self.figure], secret=self.secret))

    def log_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        if self.secret:
            return Line(title=_("The values of {name} are now secret", name=name))
        return Line(title=_("The values of {name} are now known", name=name))


class DarkvisionSet(FigureEvent, kind="darkvision-set"):
    darkvision: bool

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, darkvision=self.darkvision)


class SetDarkvision(Command, kind="set-darkvision"):
    sender = "game master"
    figure: FigureId
    darkvision: bool

    def check(self, world: World) -> None:
        world.figure(self.figure)

    async def run(self, game: Game[World]) -> None:
        await DarkvisionSet(self.figure, self.darkvision)


class SetSecret(Command, kind="set-secret"):
    sender = "game master"
    figure: FigureId
    secret: bool

    def check(self, world: World) -> None:
        world.figure(self.figure)

    async def run(self, game: Game[World]) -> None:
        await SecrecySet(self.figure, self.secret)


class ModifierSwitched(PrivateFigureEvent, kind="modifier-switched"):
    modifier: str
    counts: bool

    def changed(self, figure: Figure) -> Figure:
        others = tuple(key for key in figure.switched_off if key != self.modifier)
        off = others if self.counts else (*others, self.modifier)
        return evolve(figure, switched_off=off)

    def private_line(self, reader: Reader) -> Line:
        figure = reader.figure(self.figure)
        return Line(
            title=Joined((figure, figure.switchable[self.modifier]), ": "),
            verdict=_("counts again") if self.counts else _("switched off"),
        )


class SwitchModifier(Command, kind="switch-modifier"):
    """Say whether one of the figure's `switchable` modifiers counts."""

    sender = "game master"
    figure: FigureId
    modifier: str
    counts: bool

    def check(self, world: World) -> None:
        check_known(world.figure(self.figure).switchable, self.modifier)

    async def run(self, game: Game[World]) -> None:
        await ModifierSwitched(self.figure, self.modifier, self.counts)


class RollDictated(GameMasterEvent, kind="roll-dictated"):
    """A figure's next roll was dictated. With `None`, that was used up or withdrawn."""

    figure: FigureId
    shows: int | None

    def apply(self, world: World) -> World:
        others = {key: n for key, n in world.dictated.items() if key != self.figure}
        own = {} if self.shows is None else {self.figure: self.shows}
        return world.replace(dictated=others | own)

    def log_line(self, reader: Reader) -> Line | None:
        if self.shows is None:
            return None
        name = reader.name(self.figure)
        return Line(title=_("The next roll of {name} shows {total}", name=name, total=self.shows))


class DictateRoll(Command, kind="dictate-roll"):
    """Say what the figure's next roll shows, before any modifier. `None` withdraws that."""

    sender = "game master"
    figure: FigureId
    shows: int | None

    def check(self, world: World) -> None:
        if self.shows is not None:
            world.figure(self.figure)
            check_range(0, MAX_DICTATED, self.shows)

    async def run(self, game: Game[World]) -> None:
        await RollDictated(self.figure, self.shows)


def dictated_throw(world: World, request: Request[Any]) -> Throw | None:
    """The dictated throw, if the request is the figure's own roll and can show that number."""
    if not isinstance(request, Roll) or isinstance(request, InitiativeRoll) or len(request.by) != 1:
        return None
    shows = world.dictated.get(request.by[0])
    return Throw(shows) if shows is not None and shows in request.dice.outcomes else None
