"""A new dungeon beside the village: its first room, a hall, and a corridor between them."""

from tests.tabletop.village import Village
from tischrunde.board import Door
from tischrunde.board.doorways import doorway_at
from tischrunde.board.shapes import Form, Shape
from tischrunde.engine.scene import Look
from tischrunde.hexes import ROW_HEIGHT, Hex, Point
from tischrunde.i18n import Name
from tischrunde.tabletop.map.digging import Dig
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.objects.building import SetObject

CRYPT = Name("Gruft", "Crypt")
IN_THE_HALL = Hex.at(12, 6)


def at(x, row):
    return Point(x, row * ROW_HEIGHT)


def box(west, north, east, south):
    return Shape(Form.RECTANGLE, (at(west, north), at(east, south)))


class Site(Village):
    def __init__(self, rules, path=None):
        super().__init__(rules, path)
        self.do(PrepareScene(CRYPT, size=(20, 12), dungeon=Look.MASONRY))
        self.id = self.newest_scene.id
        self.do(Dig(self.id, box(9.25, 2.5, 15.25, 9.5)))
        self.do(Dig(self.id, Shape(Form.CORRIDOR, (at(3.25, 6), at(10.25, 6)))))

    @property
    def scene(self):
        return self.world.scenes[self.id]

    @property
    def newest_scene(self):
        return list(self.world.scenes.values())[-1]

    def add(self, new, scene=None):
        """Put an object on the map, and give it back with its id."""
        before = self.world.scenes[scene or self.id].objects
        self.do(SetObject(scene or self.id, new))
        after = self.world.scenes[scene or self.id].objects
        return next(found for key, found in after.items() if key not in before)

    def add_door(self, tap, **values):
        return self.add(Door(span=doorway_at(self.scene.map, tap), **values))

    def resize(self, size):
        return self.do(PrepareScene(CRYPT, size=size, scene=self.id))
