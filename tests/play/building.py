"""The game master builds around the figures, in the middle of whatever they are doing."""

from tischrunde.board import Door
from tischrunde.board.doorways import doorway_at
from tischrunde.board.shapes import Form, Shape
from tischrunde.engine import Condition, Pile, Thing, evolve
from tischrunde.engine.objects import Container, Exit, Lamp, Pin, Trap
from tischrunde.engine.scene import Look
from tischrunde.hexes import Point, Segment, centre, hex_at
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.digging import Dig, DrawWall, EraseWalls, FillIn
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, PrepareScene
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.objects.building import RemoveObject, SetObject
from tischrunde.tabletop.objects.fresh import fresh_creatures, fresh_scene
from tischrunde.tabletop.objects.validation import check_scene


def dig(evening):
    rng, world, secret = evening.rng, evening.world, evening.secret_name
    figure = evening.any_figure(lambda figure: figure.at)
    scene, (x, y) = world.scenes[figure.scene], centre(figure.at)
    points = tuple(Point(x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)) for _ in range(2))
    shape, at = Shape(rng.choice(list(Form)), points, rng.random() < 0.3), hex_at(points[0])
    other = rng.choice(list(world.scenes.values()))

    def door():
        evening.send(DrawWall(scene.id, points))
        span = doorway_at(evening.world.scenes[scene.id].map, Segment(*points).middle)
        return SetObject(scene.id, Door(span=span, open=rng.random() < 0.3))

    def fixture():
        made = (
            Container(
                at=at, locked=True, key=secret(), contents=Pile(things=(Thing(name=secret()),))
            ),
            Trap(at=at, damage="1d3", condition=Condition(secret())),
            Pin(at=at, number=1, name=secret(), text=secret()),
            Lamp(at=at),
            Exit(at=at, scene=other.id, arrival=other.board and other.board.hexes[-1]),
        )
        return SetObject(scene.id, rng.choice(made))

    def any_object():
        if not scene.objects:
            raise Refusal("nothing-there", "Nothing")
        return rng.choice(list(scene.objects.values()))

    def moved():
        old = any_object()
        place = {"span": Segment(*points)} if isinstance(old, Door) else {"at": at}
        return SetObject(scene.id, evolve(old, **place))

    size = rng.randrange(10, 18), rng.randrange(8, 14)
    choices = (
        *(door, fixture) * 2,
        moved,
        lambda: rng.choice([Dig, FillIn])(scene.id, shape),
        lambda: rng.choice([Dig, FillIn])(scene.id, shape),
        lambda: rng.choice([DrawWall, EraseWalls])(scene.id, points),
        lambda: SetNote(any_object().id, evening.secret()),
        lambda: RemoveObject(any_object().id),
        lambda: PrepareScene(other.name, other.text, size, scene=other.id),
        lambda: PrepareScene(secret(), size=size, dungeon=rng.choice([Look.CAVE, Look.MASONRY])),
        lambda: CopyScene(scene.id, fresh=rng.random() < 0.5),
        lambda: DeleteScene(other.id),
    )
    evening.send(rng.choice(choices)())


def check_what_was_built(world):
    """Each scene would pass as one from outside, also fresh, and no two objects share an id."""
    ids = [key for scene in world.scenes.values() for key in scene.objects]
    assert len(set(ids)) == len(ids)
    for scene in world.scenes.values():
        assert scene.unplayed.keys() <= scene.objects.keys()
        check_scene(world, scene)
        check_scene(world, fresh := fresh_scene(scene))
        for creature in fresh_creatures(world, scene.id):
            assert creature.up and (creature.at is None or creature.at in fresh.board)
