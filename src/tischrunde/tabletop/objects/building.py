"""Putting objects on a map, changing them and taking them away, in preparation or in play."""

from dataclasses import field, replace

from tischrunde.board import Board, Door, ObjectId
from tischrunde.board.doorways import with_gap, without_gap
from tischrunde.board.limits import check_walls
from tischrunde.engine import Command, Game, Scene, SceneId, World, evolve
from tischrunde.engine.objects import AnyObject, Container, no_such_object
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.thing import stacked
from tischrunde.i18n import Refusal
from tischrunde.tabletop.inventory.amounts import check_money
from tischrunde.tabletop.inventory.piles import NewPileCommand
from tischrunde.tabletop.map.reshaping import reshape
from tischrunde.tabletop.objects.fresh import edited_alike
from tischrunde.tabletop.objects.validation import check_contents, check_object, check_object_count
from tischrunde.tabletop.setup import SceneCommand


class ObjectSet(GameMasterEvent, kind="object-set"):
    """An object was added or edited. Unlike a change in play, that lasts into a fresh copy."""

    scene: SceneId
    object: AnyObject

    def apply(self, world: World) -> World:
        scene, key = world.scenes[self.scene], self.object.id
        if key in scene.unplayed:
            unplayed = edited_alike(scene.unplayed[key], scene.objects[key], self.object)
            scene = evolve(scene, unplayed={**scene.unplayed, key: unplayed})
        return world.with_scene(scene.with_object(self.object))


class ObjectRemoved(GameMasterEvent, kind="object-removed"):
    scene: SceneId
    object: ObjectId

    def apply(self, world: World) -> World:
        scene = _without(world.scenes[self.scene], self.object)
        return world.with_scene(scene).without_notes(self.object)


def _without(scene: Scene, key: ObjectId) -> Scene:
    return evolve(
        scene,
        board=replace(scene.map, doors=tuple(door for door in scene.map.doors if door.id != key)),
        fixtures={k: found for k, found in scene.fixtures.items() if k != key},
        unplayed={k: found for k, found in scene.unplayed.items() if k != key},
    )


def walled_for(scene: Scene, old: AnyObject | None, new: AnyObject | None) -> Board:
    """The scene's board with the walls that it has once `new` has taken the place of `old`."""
    before, after = (door.span if isinstance(door, Door) else None for door in (old, new))
    board = scene.map
    if old and before and before != after:
        board = without_gap(_without(scene, old.id).map, before)
    return with_gap(board, after) if after and before != after else board


class SetObject(SceneCommand, kind="set-object"):
    """Add an object whose id is "", or replace the one with its id. A door cuts its gap."""

    object: AnyObject

    def check(self, world: World) -> None:
        scene, new = world.scene_by_id(self.scene), self.object
        old = scene.objects.get(new.id)
        if new.id and (old is None or old.kind != new.kind):
            raise no_such_object()
        check_object_count(len(scene.objects) + (old is None))
        check_object(world, scene, new)
        if isinstance(new, Door):
            check_walls(
                replace(walled_for(scene, old, new), doors=scene.with_object(new).map.doors)
            )

    async def run(self, game: Game[World]) -> None:
        scene = game.world.scenes[self.scene]
        old, new = scene.objects.get(self.object.id), self.object
        new = new if old else evolve(new, id=game.fresh_id())
        if isinstance(new, Container):
            # An id from elsewhere would share another thing's note, and join its stack.
            known = {t.id for t in old.contents.things} if isinstance(old, Container) else ()
            things = (
                t if t.id in known else evolve(t, id=game.fresh_id()) for t in new.contents.things
            )
            new = evolve(new, contents=evolve(new.contents, things=stacked(things)))
        await reshape(game, scene.id, walled_for(scene, old, new))
        await ObjectSet(scene.id, new)


class RemoveObject(Command, kind="remove-object"):
    """Remove an object with its note. A door's gap in a wall is closed again."""

    sender = "game master"
    object: ObjectId

    def check(self, world: World) -> None:
        world.find_object(self.object)

    async def run(self, game: Game[World]) -> None:
        scene, old = game.world.find_object(self.object)
        await reshape(game, scene.id, walled_for(scene, old, None))
        await ObjectRemoved(scene.id, old.id)


class AddContents(NewPileCommand, kind="add-contents"):
    """Put a ware, a new thing or money into a container."""

    object: ObjectId = field(kw_only=True)

    def _container(self, world: World) -> tuple[Scene, Container]:
        scene, found = world.find_object(self.object)
        if not isinstance(found, Container):
            raise Refusal("bad-object", "Only a container holds anything.")
        return scene, found

    def check(self, world: World) -> None:
        check_money(self.money)
        check_contents(world, self._container(world)[1].contents + self.checked_pile(world))

    async def run(self, game: Game[World]) -> None:
        pile = await self.make_pile(game)
        scene, container = self._container(game.world)
        await ObjectSet(scene.id, evolve(container, contents=container.contents + pile))
