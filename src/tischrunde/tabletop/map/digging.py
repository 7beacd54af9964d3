"""Building a map: digging rooms and corridors, filling them in, walls, and the look of it all."""

from functools import lru_cache
from itertools import pairwise
from math import dist

import shapely

from tischrunde.board import Board, Door, Fog, Terrain, carving
from tischrunde.board.limits import check_points, check_walls
from tischrunde.board.plans import hexes_in
from tischrunde.board.shapes import Form, Shape, line_through
from tischrunde.engine import Game, Scene, SceneId, World, evolve
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.scene import Look
from tischrunde.hexes import ROW_HEIGHT, Hex, Point, centre
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.map.reshaping import reshape
from tischrunde.tabletop.objects.building import ObjectRemoved
from tischrunde.tabletop.setup import SceneCommand

MAX_POINTS = 500
MAX_STROKE_LENGTH = 1_000
ERASER_RADIUS = 0.4


class LookSet(GameMasterEvent, kind="look-set"):
    scene: SceneId
    look: Look
    flat_topped: bool

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        return world.with_scene(evolve(scene, look=self.look, flat_topped=self.flat_topped))


class SetLook(SceneCommand, kind="set-look"):
    """Choose how a scene's map is drawn."""

    look: Look
    flat_topped: bool = False

    async def run(self, game: Game[World]) -> None:
        await LookSet(self.scene, self.look, self.flat_topped)


def as_dungeon(scene: Scene, look: Look) -> Scene:
    """A scene as solid rock in the dark, with a small room in the west where the party arrives."""
    blank = scene.map
    entrance = Hex.at(min(2, blank.width - 1), blank.height // 2)
    (x, y), across, down = centre(entrance), 1.75, 1.5 * ROW_HEIGHT
    corners = Point(x - across, y - down), Point(x + across, y + down)
    first_room = Shape(Form.RECTANGLE, corners, rough=look is Look.CAVE)
    board = carving.dug(blank.painted(blank.hexes, Terrain.WALL), first_room.outline)
    dug = evolve(scene, board=board, look=look, entrance=entrance)
    return evolve(dug, dark=True, fog=Fog.over(board), sight=MAX_SIGHT)


def check_stroke(board: Board, points: tuple[Point, ...]) -> None:
    check_points(board, points)
    length = sum(dist(*leg) for leg in pairwise(points))
    if not 1 <= len(points) <= MAX_POINTS or length > MAX_STROKE_LENGTH:
        raise Refusal(
            "bad-stroke",
            "A stroke has 1 to {points} points, and is at most {length} hexes long.",
            points=MAX_POINTS,
            length=MAX_STROKE_LENGTH,
        )


class Stroke(SceneCommand):
    """A change to a map's walls and rock. Points are measured in hexes from the first centre."""

    def drawn(self) -> tuple[Point, ...]:
        raise NotImplementedError

    def made(self, board: Board) -> Board:
        raise NotImplementedError

    def check(self, world: World) -> None:
        scene = world.scene_by_id(self.scene)
        check_stroke(scene.map, self.drawn())
        check_walls(_made(self, scene.map))

    async def run(self, game: Game[World]) -> None:
        await reshape(game, self.scene, _made(self, game.world.scenes[self.scene].map))


@lru_cache(maxsize=1)
def _made(stroke: Stroke, board: Board) -> Board:
    """A stroke is checked twice before it is played, and a long one takes a while."""
    return stroke.made(board)


class Dig(Stroke, kind="dig"):
    """Dig a room or corridor, which joins the floors that it touches.

    A room that lies wholly on open ground gets walls all round instead, like a house.
    """

    shape: Shape

    def drawn(self) -> tuple[Point, ...]:
        return self.shape.points

    def made(self, board: Board) -> Board:
        outline = self.shape.outline
        dug = carving.dug(board, outline)
        is_room = self.shape.form is not Form.CORRIDOR and outline.area
        if is_room and dug.rows == board.rows and carving.is_surrounded_by_floor(board, outline):
            return carving.with_wall(board, outline.boundary)
        return dug


class FillIn(Stroke, kind="fill-in"):
    """Turn a shape into rock. Doors and other objects in it go, but pins stay."""

    shape: Shape

    def drawn(self) -> tuple[Point, ...]:
        return self.shape.points

    def made(self, board: Board) -> Board:
        return carving.filled(board, self.shape.outline)

    def check(self, world: World) -> None:
        super().check(world)
        rock = set(hexes_in(world.scenes[self.scene].map, self.shape.outline))
        for figure in world.figures.values():
            if figure.scene == self.scene and figure.at in rock:
                raise Refusal("occupied", "{name} is standing there.", name=figure)

    def _buried(self, scene: Scene) -> list[AnyObject]:
        area = self.shape.outline.buffer(carving.TOUCHING)
        rock = set(hexes_in(scene.map, self.shape.outline))
        return [
            found
            for found in scene.objects.values()
            if (
                shapely.contains_xy(area, *found.span.middle)
                if isinstance(found, Door)
                else found.at in rock and found.kind != "pin"
            )
        ]

    async def run(self, game: Game[World]) -> None:
        buried = self._buried(game.world.scenes[self.scene])
        await super().run(game)
        for found in buried:
            await ObjectRemoved(self.scene, found.id)


class DrawWall(Stroke, kind="draw-wall"):
    """Draw a thin wall from point to point. Doors in its way stay."""

    points: tuple[Point, ...]

    def drawn(self) -> tuple[Point, ...]:
        return self.points

    def made(self, board: Board) -> Board:
        return carving.with_wall(board, line_through(self.points))


class EraseWalls(Stroke, kind="erase-walls"):
    """Erase the walls along a stroke. Those with rock behind them stay, and need digging."""

    points: tuple[Point, ...]

    def drawn(self) -> tuple[Point, ...]:
        return self.points

    def made(self, board: Board) -> Board:
        area = line_through(self.points).buffer(ERASER_RADIUS, quad_segs=3)
        return carving.without_walls(board, area, keep_rock_faces=True)
