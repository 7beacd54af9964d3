"""Treasure: prepared unseen, laid out, and taken or shared by those who are there."""

from tischrunde.engine import Pile, SceneId, World, evolve
from tischrunde.engine.records import GameMasterEvent


class TreasureAdded(GameMasterEvent, kind="treasure-added"):
    """More for a scene's treasure, which no player sees yet. Each thing has its id."""

    scene: SceneId
    pile: Pile

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        return world.with_scene(evolve(scene, treasure=scene.treasure + self.pile))
