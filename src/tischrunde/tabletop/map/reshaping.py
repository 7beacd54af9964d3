"""The event for any change to a map's walls and rock."""

from dataclasses import replace

from tischrunde.board import Board, Terrain, Walls
from tischrunde.engine import Game, SceneId, World, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.hexes import Hex, Segment


class Reshaped(GameMasterEvent, kind="reshaped"):
    scene: SceneId
    torn_down: tuple[Segment, ...] = ()
    built: tuple[Segment, ...] = ()
    dug: tuple[Hex, ...] = ()
    filled: tuple[Hex, ...] = ()

    def apply(self, world: World) -> World:
        scene, gone = world.scenes[self.scene], set(self.torn_down)
        standing = (wall for wall in scene.map.walls.segments if wall not in gone)
        board = replace(scene.map, walls=Walls((*standing, *self.built)))
        board = board.painted(self.dug, Terrain.OPEN).painted(self.filled, Terrain.WALL)
        entrance = None if scene.entrance in self.filled else scene.entrance
        return world.with_scene(evolve(scene, board=board, entrance=entrance))


async def reshape(game: Game[World], scene: SceneId, new: Board) -> None:
    """Give a scene this board's walls and rock. Only the difference is recorded."""
    old = game.world.scenes[scene].map
    before, after = set(old.walls.segments), set(new.walls.segments)
    changed = (
        [h for h in old.hexes if old.terrain(h) != new.terrain(h)] if old.rows != new.rows else []
    )
    if changed or before != after:
        await Reshaped(
            scene,
            torn_down=tuple(wall for wall in old.walls.segments if wall not in after),
            built=tuple(wall for wall in new.walls.segments if wall not in before),
            dug=tuple(h for h in changed if new.terrain(h) is not Terrain.WALL),
            filled=tuple(h for h in changed if new.terrain(h) is Terrain.WALL),
        )
