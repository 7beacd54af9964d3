"""A scene as it was prepared, before play changed it."""

from dataclasses import fields, replace

from tischrunde.board import Door, Lockable, Terrain
from tischrunde.engine import Figure, Game, Pile, Scene, SceneId, World, evolve
from tischrunde.engine.objects import AnyObject, Container, Exit
from tischrunde.engine.world.explored import is_apparent
from tischrunde.tabletop.figures.unplayed import dwells
from tischrunde.tabletop.inventory.piles import copy_pile
from tischrunde.tabletop.notes import copy_note


def fresh_scene(scene: Scene) -> Scene:
    """The scene with its objects as prepared and its fog back, and with nothing left lying."""
    scene = scene.without_map() if scene.battlefield else scene
    for unplayed in scene.unplayed.values():
        scene = scene.with_object(unplayed)
    if scene.treasure_found is not None:
        treasure = scene.treasure + scene.treasure_found
        scene = evolve(scene, treasure=treasure, laid_out=Pile(), treasure_found=None)
    return evolve(scene.unexplored(), unplayed={}, ground=(), last_positions={})


def fresh_creatures(world: World, scene: SceneId) -> list[Figure]:
    """The scene's creatures as they were before they first woke or fought, also those now gone."""
    here = {f.id: f for f in world.figures.values() if f.scene == scene and dwells(f)}
    for old in world.unplayed.values():
        if old.scene == scene:
            here[old.id] = _back_at_post(world, old)
    ready = [f if f.up else evolve(f.reset(), hidden=f.hidden) for f in here.values()]
    return [evolve(f, at=None) for f in ready] if world.scenes[scene].battlefield else ready


def _back_at_post(world: World, old: Figure) -> Figure:
    """It keeps the name and face that it has now, and gives way to a map that has changed."""
    now, board = world.figures.get(old.id, old), world.scenes[old.scene or ""].board
    spots = (old.at, now.at if now.scene == old.scene else None) if board else ()
    at = next((h for h in spots if h and board and board.terrain(h) is not Terrain.WALL), None)
    looks = evolve(old, name=now.name, role=now.role, portrait=now.portrait)
    return evolve(looks.refit(world.tables), at=at, trail=(), health=old.max_health)


def was_played(world: World, key: SceneId) -> bool:
    scene = world.scenes[key]
    fought = any(old.scene == key for old in world.unplayed.values())
    traded = any(f.scene == key and f.id in world.unplayed_stalls for f in world.figures.values())
    return (
        fought or traded or bool(scene.unplayed or scene.seen) or scene.treasure_found is not None
    )


def edited_alike(unplayed: AnyObject, before: AnyObject, after: AnyObject) -> AnyObject:
    """An object as it was prepared, with an edit that was made to the played one."""
    values = {field.name: getattr(after, field.name) for field in fields(after)}
    edits = {name: value for name, value in values.items() if value != getattr(before, name)}
    if isinstance(unplayed, Container) and isinstance(before, Container) and "contents" in edits:
        edits["contents"] = (unplayed.contents + edits["contents"] - before.contents).without_debt()
    edited = evolve(unplayed, **edits)
    if isinstance(edited, Lockable) and edited.broken:
        return evolve(edited, open=True, locked=False)
    if isinstance(edited, Lockable) and edited.open and edited.locked:
        return evolve(edited, open="open" in edits, locked="open" not in edits)
    return edited


async def with_own_objects(
    game: Game[World], scene: Scene, original: SceneId | None = None
) -> Scene:
    """A copied scene whose objects, and the things in them, have ids and notes of their own.

    Exits that led to the `original` lead to the copy.
    """
    # The hidden ones come last, so that they leave no gap among the ids that players get.
    in_order = sorted(scene.objects.values(), key=is_apparent, reverse=True)
    ids = {old.id: game.fresh_id() for old in in_order}
    for key, new in ids.items():
        await copy_note(game, key, new)

    async def copied(old: AnyObject) -> AnyObject:
        if isinstance(old, Container):
            old = evolve(old, contents=await copy_pile(game, old.contents))
        elif isinstance(old, Exit) and original and old.scene == original:
            old = evolve(old, scene=scene.id)
        return evolve(old, id=ids[old.id])

    objects = [await copied(old) for old in scene.objects.values()]
    seen = scene.seen
    if seen:
        known = {ids[k]: evolve(old, id=ids[k]) for k, old in seen.objects.items() if k in ids}
        seen = evolve(seen, objects=known, exposed={})
    doors = tuple(door for door in objects if isinstance(door, Door))
    return evolve(
        scene,
        board=scene.board and replace(scene.board, doors=doors),
        seen=seen,
        fixtures={new.id: new for new in objects if not isinstance(new, Door)},
        unplayed={ids[key]: await copied(old) for key, old in scene.unplayed.items()},
    )
