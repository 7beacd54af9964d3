"""Things that leave a figure's hands for the ground, and come back."""

from tischrunde.engine import Event, Figure, FigureId, Lying, World, evolve
from tischrunde.hexes import distance


class Dropped(Event, kind="dropped"):
    figure: FigureId
    thing: Lying

    def apply(self, world: World) -> World:
        assert world.scene
        scene = evolve(world.scene, ground=(*world.scene.ground, self.thing))
        figure = world.figures[self.figure].holding(self.thing.item, -1)
        return world.with_scene(scene).with_figure(figure)


class PickedUp(Event, kind="picked-up"):
    figure: FigureId
    thing: Lying

    def apply(self, world: World) -> World:
        assert world.scene
        ground = list(world.scene.ground)
        ground.remove(self.thing)
        figure = world.figures[self.figure].holding(self.thing.item, 1)
        return world.with_scene(evolve(world.scene, ground=tuple(ground))).with_figure(figure)


def within_reach(world: World, figure: Figure) -> list[Lying]:
    """What lies in the figure's hex or next to it, its own things first."""
    ground = world.scene.ground if world.scene else ()
    near = [thing for thing in ground if distance(thing.at, figure.hex) <= 1]
    return sorted(near, key=lambda thing: thing.owner != figure.id)
