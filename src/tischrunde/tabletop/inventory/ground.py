"""Dropping things on the ground, and picking them up."""

from collections import Counter

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Lying,
    Reader,
    Scene,
    World,
    evolve,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.inventory.amounts import check_can_trade, check_owned, count_text
from tischrunde.tabletop.inventory.light import put_out_without_lamp

MAX_ON_THE_GROUND = 500


def _scene_under(world: World, figure: FigureId) -> Scene:
    scene = world.around(figure).scene
    assert scene
    return scene


class Dropped(Event, kind="dropped"):
    figure: FigureId
    thing: Lying

    def apply(self, world: World) -> World:
        scene = _scene_under(world, self.figure)
        scene = evolve(scene, ground=(*scene.ground, self.thing))
        figure = world.figures[self.figure].with_items(self.thing.item, -1)
        return world.with_scene(scene).with_figure(figure)


class PickedUp(Event, kind="picked-up"):
    figure: FigureId
    thing: Lying

    def apply(self, world: World) -> World:
        scene = _scene_under(world, self.figure)
        ground = list(scene.ground)
        ground.remove(self.thing)
        figure = world.figures[self.figure].with_items(self.thing.item, 1)
        return world.with_scene(evolve(scene, ground=tuple(ground))).with_figure(figure)


def within_reach(world: World, figure: Figure) -> list[Lying]:
    """The things in the figure's hex or next to it, its own first."""
    ground = world.scene.ground if world.scene else ()
    near = [thing for thing in ground if world.board.within_reach(thing.at, figure.hex)]
    return sorted(near, key=lambda thing: thing.owner != figure.id)


def remembers_within_reach(world: World, figure: Figure, item: str) -> bool:
    """Whether the figure is of the party, which last saw such a ware lie in its reach."""
    seen = world.scene.seen if world.scene and figure.side == PARTY else None
    places = (thing.at for thing in (seen.ground if seen else ()) if thing.item == item)
    return any(world.board.within_reach(at, figure.hex) for at in places)


def ground_items(world: World) -> Counter[str]:
    return Counter(thing.item for thing in (world.scene.ground if world.scene else ()))


class LeftBehind(Event, kind="left-behind"):
    figure: FigureId
    item: str
    count: int
    at: Hex | None

    def apply(self, world: World) -> World:
        if self.at is not None and (scene := world.around(self.figure).scene):
            things = (Lying(self.item, self.at),) * self.count
            world = world.with_scene(evolve(scene, ground=scene.ground + things))
        return world.with_figure(world.figures[self.figure].with_items(self.item, -self.count))

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} leaves behind", name=reader.name(self.figure))
        return Line(title=title, text=count_text(reader.ware(self.item), self.count))


class Collected(Event, kind="collected"):
    figure: FigureId
    item: str
    count: int

    def apply(self, world: World) -> World:
        scene = _scene_under(world, self.figure)
        ground = tuple(thing for thing in scene.ground if thing.item != self.item)
        figure = world.figures[self.figure].with_items(self.item, self.count)
        return world.with_scene(evolve(scene, ground=ground)).with_figure(figure)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} collects", name=reader.name(self.figure))
        return Line(title=title, text=count_text(reader.ware(self.item), self.count))


class Drop(FigureCommand, kind="drop"):
    """Drop things. On a map they lie in the figure's hex; anywhere else they are gone."""

    item: str
    count: int = 1

    def place(self, world: World) -> Hex | None:
        figure = world.figure(self.figure)
        return figure.at if figure.scene == world.shown else None

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_owned(world, figure, self.item, self.count)
        crowded = ground_items(world).total() + self.count > MAX_ON_THE_GROUND
        if crowded and self.place(world) is not None:
            raise Refusal(
                "ground-full",
                "At most {most} things can lie in a scene. Sell or give away the rest.",
                most=MAX_ON_THE_GROUND,
            )
        if not self.overrule:
            check_can_trade(world, figure)

    async def run(self, game: Game[World]) -> None:
        await LeftBehind(self.figure, self.item, self.count, self.place(game.world))
        await put_out_without_lamp(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        what = count_text(view.tables.wares.get(self.item, self.item), self.count)
        return _("{name} wants to drop: {what}", name=view.figure(self.figure), what=what)


class Collect(Command, kind="collect"):
    """Collect all pieces of a ware from anywhere in the scene, outside a fight."""

    figure: FigureId
    item: str

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if self.item not in ground_items(world):
            raise Refusal("nothing-there", "That does not lie within reach.")
        if not self.overrule:
            check_can_trade(world, figure)

    async def run(self, game: Game[World]) -> None:
        await Collected(self.figure, self.item, ground_items(game.world)[self.item])

    def petition_text(self, view: World) -> Localizable:
        what = view.tables.wares.get(self.item, self.item)
        return _("{name} wants to collect: {what}", name=view.figure(self.figure), what=what)
