"""What becomes of walls, objects and exits when a map changes its size or goes."""

from dataclasses import replace

import shapely

from tischrunde.board import Board, Door, Terrain, carving
from tischrunde.board.limits import MARGIN
from tischrunde.engine import Game, Scene, SceneId, World, evolve
from tischrunde.engine.objects import Exit
from tischrunde.engine.scene import Look
from tischrunde.tabletop.objects.building import ObjectRemoved, ObjectSet


def resized_board(scene: Scene, width: int, height: int) -> Board:
    """Underground, what is added is rock, and a room that is cut off gets a wall there."""
    old = scene.board or Board.blank(1, 1)
    new = old.resized(width, height)
    underground = scene.board and scene.look is not Look.COUNTRY
    if (old.walls or old.doors) and (width < old.width or height < old.height):
        east, south = carving.frame_of(new).bounds[2:]
        everything = carving.frame_of(old).buffer(MARGIN + 1, join_style="mitre")
        west, north, far_east, far_south = everything.bounds
        frame = shapely.box(
            west,
            north,
            east if width < old.width else far_east,
            south if height < old.height else far_south,
        )
        beyond = everything.difference(frame)
        cut = carving.filled(old, beyond) if underground else carving.without_walls(old, beyond)
        doors = (door for door in old.doors if frame.covers(shapely.LineString(door.span)))
        new = replace(new, walls=cut.walls, doors=tuple(doors))
    return new.painted((h for h in new.hexes if h not in old), Terrain.WALL) if underground else new


async def remove_objects_beyond(game: Game[World], scene: SceneId, board: Board | None) -> None:
    """Remove the objects for which a scene's next board has no place."""
    doors = {door.id for door in board.doors} if board else ()
    for key, found in game.world.scenes[scene].objects.items():
        if not (key in doors if isinstance(found, Door) else board and found.at in board):
            await ObjectRemoved(scene, key)


async def mend_exits_to(game: Game[World], scene: SceneId) -> None:
    """Let exits forget a spot that is gone, or the whole scene if that is."""
    target = game.world.scenes.get(scene)
    for here in game.world.scenes.values():
        for way in here.fixtures_of(Exit):
            if way.scene == scene:
                if target is None:
                    await ObjectSet(here.id, evolve(way, scene=None, arrival=None))
                elif way.arrival and way.arrival not in (target.board or ()):
                    await ObjectSet(here.id, evolve(way, arrival=None))
