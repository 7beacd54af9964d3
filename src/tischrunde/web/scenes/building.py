"""The commands that the brushes for walls and objects make of a tap or a drag."""

from collections.abc import Sequence
from typing import Any

from tischrunde.board import Door, ObjectId, Terrain
from tischrunde.board.carving import is_surrounded_by_floor
from tischrunde.board.doorways import doorway_at
from tischrunde.board.plans import PILLAR_RADIUS
from tischrunde.board.shapes import Form, Shape
from tischrunde.engine import Command, Scene, evolve
from tischrunde.engine.objects import Container, Exit, Fixture, Lamp, Pin, Trap
from tischrunde.hexes import Hex, Point, centre, hex_at
from tischrunde.rulebook import BaseTables
from tischrunde.tabletop.map.digging import Dig, DrawWall, EraseWalls, FillIn
from tischrunde.tabletop.map.lighting import light_rulings
from tischrunde.tabletop.objects.building import SetObject, walled_for

FIRST_DAMAGE = "1d6"
FORMS = {"room": Form.RECTANGLE, "round": Form.ROUND, "corridor": Form.CORRIDOR}


def drafted(scene: Scene, brush: str, drawn: Sequence[Point], rough: bool) -> Command[Any] | None:
    points = tuple(drawn)
    match brush:
        case "door":
            return SetObject(scene.id, Door(span=doorway_at(scene.map, points[0])))
        case "fill":
            return FillIn(scene.id, Shape(Form.RECTANGLE, points, rough))
        case "line":
            return DrawWall(scene.id, points)
        case "erase":
            return EraseWalls(scene.id, points)
    return Dig(scene.id, Shape(FORMS[brush], points, rough)) if brush in FORMS else None


def pillar(scene: Scene, at: Hex) -> Command[Any]:
    """A pillar on a hex, or the removal of the one that is there."""

    def circle(radius: float) -> Shape:
        x, y = centre(at)
        return Shape(Form.ROUND, (Point(x - radius, y - radius), Point(x + radius, y + radius)))

    around = circle(PILLAR_RADIUS + 0.1)
    if scene.map.terrain(at) is Terrain.WALL and is_surrounded_by_floor(scene.map, around.outline):
        return Dig(scene.id, around)
    return FillIn(scene.id, circle(PILLAR_RADIUS))


def new_fixture(tables: BaseTables, scene: Scene, kind: str, at: Hex) -> SetObject:
    numbers = (pin.number for pin in scene.fixtures_of(Pin))
    made: tuple[Fixture, ...] = (
        Container(at=at),
        Trap(at=at, damage=FIRST_DAMAGE),
        Pin(at=at, number=max(numbers, default=0) + 1),
        Lamp(at=at, radius=light_rulings(tables).fixed_light_radius),
        Exit(at=at),
    )
    return SetObject(scene.id, next(fixture for fixture in made if fixture.kind == kind))


def moved(scene: Scene, key: ObjectId, to: Point) -> SetObject:
    old = scene.objects[key]
    if isinstance(old, Door):
        return SetObject(scene.id, evolve(old, span=doorway_at(walled_for(scene, old, None), to)))
    return SetObject(scene.id, evolve(old, at=hex_at(to)))
