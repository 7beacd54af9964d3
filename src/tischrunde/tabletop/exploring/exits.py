"""Exits: a figure asks to take one, and the game master lets it, or the whole party, through."""

from collections.abc import Iterator
from typing import Self

from tischrunde.board import ObjectId
from tischrunde.engine import (
    PARTY,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Scene,
    World,
)
from tischrunde.engine.objects import AnyObject, Exit
from tischrunde.engine.world import W
from tischrunde.engine.world.incident import Incident
from tischrunde.hexes import Hex
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.exploring.incidents import Decision, IncidentOpened, find_incident
from tischrunde.tabletop.map.placement import Placed, entry_place, free_hex_near
from tischrunde.tabletop.map.sending import pass_spotlight, send, travellers, with_companions
from tischrunde.tabletop.objects.handling import Handling, unsuited
from tischrunde.tabletop.objects.wording import Mention


def leaving_text(name: Localizable, way_out: Mention) -> Localizable:
    return _("{name} wants to take {what}", name=name, what=way_out.in_sentence)


class ExitAskedFor(Event, kind="exit-asked-for"):
    figure: FigureId
    way_out: Mention

    def log_line(self, reader: Reader) -> Line:
        return Line(title=leaving_text(reader.name(self.figure), self.way_out))


class ExitDenied(Event, kind="exit-denied"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} stays here for now", name=reader.name(self.figure)))


async def _ask(game: Game[World], figure: FigureId, way_out: AnyObject) -> None:
    if not find_incident(game.world, "exit", figure, way_out.id):
        await ExitAskedFor(figure, Mention.of(way_out))
        await IncidentOpened(Incident("exit", figure, way_out.id))


async def ask_for_exit_underfoot(game: Game[World], figure: FigureId) -> None:
    """One of the party who ends a walk on an exit means to take it. Crossing it means nothing."""
    own, scene = game.world.figures[figure], game.world.scene
    for thing in scene.fixtures_of(Exit) if scene and own.side == PARTY else ():
        if thing.at == own.at:
            await _ask(game, figure, thing)


class AskToLeave(Handling[W]):
    """Walk up to an exit, and ask the game master to take it."""

    order = 10

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Exit):
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        if not isinstance(thing, Exit):
            raise unsuited(thing)

    async def handle(self, game: Game[W]) -> None:
        await _ask(game, self.figure, self.thing(game.world))

    def words(self, world: W) -> Offer:
        title = leaving_text(world.figure(self.figure), Mention.of(self.thing(world)))
        detail = _("The game master has to agree.")
        return Offer(label=_("Go through"), command=self, title=title, detail=detail)


class DenyExit(Decision, kind="deny-exit"):
    about = "exit"
    object: ObjectId

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        await ExitDenied(self.figure)


class TakeExit(Decision, kind="take-exit"):
    """Send the figure and its followers where the exit leads, or all of the `party` with it."""

    about = "exit"
    object: ObjectId
    party: bool = False

    def destination(self, world: World) -> tuple[Scene, Hex | None]:
        _here, way_out = world.find_object(self.object)
        assert isinstance(way_out, Exit)
        if way_out.scene is None or way_out.scene not in world.scenes:
            raise Refusal("leads-nowhere", "This exit leads nowhere yet. Edit it first.")
        return world.scenes[way_out.scene], way_out.arrival

    def going(self, world: World) -> list[FigureId]:
        """Who goes, the one who asked first. Companions and mounts come by themselves."""
        figure = world.figure(self.figure)
        party = world.party_with(figure) if self.party else ()
        return list(dict.fromkeys(f.id for f in (figure, *world.followers_of(figure), *party)))

    def removes(self, world: World) -> frozenset[FigureId]:
        scene, _spot = self.destination(world)
        return frozenset(f.id for f in travellers(world, self.going(world), scene.id))

    def check(self, world: World) -> None:
        super().check(world)
        self.destination(world)

    async def run(self, game: Game[World]) -> None:
        (scene, spot), going = self.destination(game.world), self.going(game.world)
        await super().run(game)
        if scene.id == game.world.figures[self.figure].scene:
            await _cross_the_map(game, going, scene, spot)
        else:
            await send(game, going, scene.id, spot)
            await pass_spotlight(game, scene.id)


async def _cross_the_map(
    game: Game[World], figures: list[FigureId], scene: Scene, spot: Hex | None
) -> None:
    """Take an exit that leads to another part of its own map, as a ladder may."""
    going = [figure.id for figure in with_companions(game.world, figures)]
    for key in (key for key in going if not game.world.rider_of(key)):
        there, facing = game.world.replace(shown=scene.id), game.world.figures[key].facing
        near = free_hex_near(there, spot) if spot else None
        if place := (near, facing) if near else entry_place(there, PARTY):
            await Placed(key, scene.id, *place)
