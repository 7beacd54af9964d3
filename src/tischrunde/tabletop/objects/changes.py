"""A change that play makes to an object."""

from tischrunde.engine import SceneId, World
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.records import GameMasterEvent


class ObjectChanged(GameMasterEvent, kind="object-changed"):
    reveals = True
    scene: SceneId
    changed: AnyObject

    def apply(self, world: World) -> World:
        return world.with_scene(world.scenes[self.scene].with_played(self.changed))
