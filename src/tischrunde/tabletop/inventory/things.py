"""Things in free text: writing one down, changing it, putting it down and being rid of it."""

from collections.abc import Mapping
from decimal import Decimal

from tischrunde.board import ObjectId
from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Pile,
    PrivateFigureEvent,
    Reader,
    Scene,
    SceneId,
    Stall,
    Thing,
    ThingId,
    World,
    evolve,
)
from tischrunde.engine.objects import AnyObject, Container
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.inventory import amounts, piles
from tischrunde.tabletop.inventory.treasure import check_room_in, with_treasure


class _OwnThingEvent(PrivateFigureEvent):
    thing: Thing

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return piles.audience_of_things(world, self.figure)

    def _line(self, title: Localizable) -> Line:
        return Line(title=title, text=piles.thing_text(self.thing))


class ThingWrittenDown(_OwnThingEvent, kind="thing-written-down"):
    def changed(self, figure: Figure) -> Figure:
        return piles.add_pile(figure, Pile(things=(self.thing,)))

    def private_line(self, reader: Reader) -> Line:
        return self._line(_("{name} writes down", name=reader.name(self.figure)))


class WriteDownThing(Command, kind="write-down-thing"):
    """Write down a thing of one's own. Only the game master can give it a worth."""

    figure: FigureId
    name: str
    description: str = ""
    count: int = 1

    def _thing(self) -> Thing:
        return piles.typed_thing(self.name, self.description, self.count)

    def check(self, world: World) -> None:
        piles.check_room_for(world.figure(self.figure), Pile(things=(self._thing(),)))

    async def run(self, game: Game[World]) -> None:
        await ThingWrittenDown(self.figure, evolve(self._thing(), id=game.fresh_id()))


class ThingLost(_OwnThingEvent, kind="thing-lost"):
    used_up: bool

    def changed(self, figure: Figure) -> Figure:
        return piles.remove_pile(figure, Pile(things=(self.thing,)))

    def private_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        if self.used_up:
            return self._line(_("{name} uses up", name=name))
        return self._line(_("{name} no longer has", name=name))


class _OwnThingCommand(Command):
    figure: FigureId
    thing: ThingId
    count: int = 1

    def pieces(self, world: World) -> Thing:
        return piles.owned_thing(world.figure(self.figure), self.thing, self.count)

    def check(self, world: World) -> None:
        self.pieces(world)


class UseUpThing(_OwnThingCommand, kind="use-up-thing"):
    """Strike pieces of a thing out. That has no effect by the rules, so it takes no action."""

    async def run(self, game: Game[World]) -> None:
        await ThingLost(self.figure, self.pieces(game.world), used_up=True)


class TakeAwayThing(_OwnThingCommand, kind="take-away-thing"):
    sender = "game master"

    async def run(self, game: Game[World]) -> None:
        await ThingLost(self.figure, self.pieces(game.world), used_up=False)


class ThingPutDown(Event, kind="thing-put-down"):
    figure: FigureId
    thing: Thing
    scene: SceneId | None
    unseen: bool

    def apply(self, world: World) -> World:
        pile = Pile(things=(self.thing,))
        world = world.with_figure(piles.remove_pile(world.figures[self.figure], pile))
        if self.scene is None:
            return world
        if self.unseen:
            return with_treasure(world, self.scene, unseen=pile)
        return with_treasure(world, self.scene, laid_out=pile)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} leaves behind", name=reader.name(self.figure))
        return Line(title=title, text=piles.thing_text(self.thing))


class DropThing(_OwnThingCommand, kind="drop-thing"):
    """Lay a thing out in the figure's scene. What an unseen figure drops joins the treasure."""

    def check(self, world: World) -> None:
        figure, thing = world.figure(self.figure), self.pieces(world)
        if not self.overrule:
            amounts.check_can_trade(world, figure)
        if scene := world.scenes.get(figure.scene or ""):
            check_room_in(scene, Pile(things=(thing,)))
        elif world.shown is not None:
            raise Refusal("off-map", "{name} is in no scene.", name=figure)

    async def run(self, game: Game[World]) -> None:
        world = game.world
        figure = world.figures[self.figure]
        await ThingPutDown(self.figure, self.pieces(world), figure.scene, world.concealed(figure))

    def petition_text(self, view: World) -> Localizable:
        what = piles.thing_text(self.pieces(view))
        return _("{name} wants to drop: {what}", name=view.figure(self.figure), what=what)


class ThingEdited(GameMasterEvent, kind="thing-edited"):
    """Every stack of a thing has a new name, description or worth, and keeps its count."""

    thing: Thing

    def _among(self, things: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return tuple(self.thing.times(t.count) if t.id == self.thing.id else t for t in things)

    def _in_pile(self, pile: Pile) -> Pile:
        return evolve(pile, things=self._among(pile.things))

    def _in_containers(self, objects: Mapping[ObjectId, AnyObject]) -> dict[ObjectId, Container]:
        boxes = (box for box in objects.values() if isinstance(box, Container))
        return {box.id: evolve(box, contents=self._in_pile(box.contents)) for box in boxes}

    def _in_stall(self, stall: Stall) -> Stall:
        if (entry := stall.stock.get(self.thing.id)) and entry.thing:
            return stall.with_entry(self.thing.id, evolve(entry, thing=self.thing.times(1)))
        return stall

    def _in_scene(self, scene: Scene) -> Scene:
        """Also where it was prepared, for a fresh copy of the scene."""
        return evolve(
            scene,
            treasure=self._in_pile(scene.treasure),
            laid_out=self._in_pile(scene.laid_out),
            treasure_found=scene.treasure_found and self._in_pile(scene.treasure_found),
            fixtures={**scene.fixtures, **self._in_containers(scene.fixtures)},
            unplayed={**scene.unplayed, **self._in_containers(scene.unplayed)},
        )

    def apply(self, world: World) -> World:
        key = self.thing.id
        for figure in world.figures.values():
            if piles.find_thing(figure.all_things, key):
                world = world.with_figure(figure.with_things(self._among(figure.all_things)))
        for scene in world.scenes.values():
            world = world.with_scene(self._in_scene(scene))
        return world.replace(
            stalls={k: self._in_stall(stall) for k, stall in world.stalls.items()},
            unplayed_stalls={k: self._in_stall(s) for k, s in world.unplayed_stalls.items()},
        )


class EditThing(Command, kind="edit-thing"):
    """Change a thing wherever it is. What is left out stays, and a `worth` of 0 removes it."""

    sender = "game master"
    thing: ThingId
    name: str | None = None
    description: str | None = None
    worth: Decimal | None = None

    def _edited(self, world: World) -> Thing:
        old = piles.find_thing(world.things(), self.thing)
        if old is None:
            raise Refusal("nothing-there", "There is no such thing.")
        name = old.name.en if self.name is None else self.name
        typed = piles.typed_thing(name, self.description or "", worth=self.worth)
        return evolve(
            old,
            name=old.name if self.name is None else typed.name,
            description=old.description if self.description is None else typed.description,
            worth=old.worth if self.worth is None else self.worth or None,
        )

    def check(self, world: World) -> None:
        self._edited(world)

    async def run(self, game: Game[World]) -> None:
        await ThingEdited(self._edited(game.world))
