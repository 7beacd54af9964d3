"""What an adventure may hold, but its writer will hardly have meant."""

from collections.abc import Iterator
from dataclasses import replace

from tischrunde.board import Door, Lockable, Terrain
from tischrunde.engine import Scene, World
from tischrunde.engine.objects import AnyObject, Exit, Lamp, Pin
from tischrunde.hexes import Distances
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.adventures.file.places import place_text
from tischrunde.tabletop.objects.reach import middle_of
from tischrunde.tabletop.objects.wording import label


def doubts(world: World) -> Iterator[Localizable]:
    """Each with its place. `world` holds the adventure and nothing else."""
    for scene in world.scenes.values():
        for thing, doubt in _doubts_in(world, scene) if scene.board else ():
            place = Joined((scene.name, place_text(middle_of(thing)), label(thing)))
            yield Joined((place, doubt), ": ")


def _doubts_in(world: World, scene: Scene) -> Iterator[tuple[AnyObject, Localizable]]:
    board, ways = scene.map, _ways_in(world, scene)
    for thing in scene.objects.values():
        if isinstance(thing, Pin | Lamp):
            continue
        spots = board.door_edges(thing) if isinstance(thing, Door) else [(thing.at,)]
        floor = [spot[0] for spot in spots if Terrain.WALL not in map(board.terrain, spot)]
        if not floor:
            yield thing, _("It is in the rock, or leads into it.")
        elif ways and all(ways.of(at) is None for at in floor):
            yield thing, _("No way leads there from the entrance, even with all doors open.")
        lock = thing if isinstance(thing, Lockable) else None
        if lock and lock.key and not any(lock.opens_with(t.name) for t in world.things()):
            yield thing, _("No thing is called “{key}”, as its key is.", key=lock.key)


def _ways_in(world: World, scene: Scene) -> Distances | None:
    """The ways from where the party can arrive, if the scene says where."""
    if scene.entrance is None:
        return None
    exits = (way_out for other in world.scenes.values() for way_out in other.fixtures_of(Exit))
    starts = [scene.entrance, *(e.arrival for e in exits if e.arrival and e.scene == scene.id)]
    board = replace(scene.map, doors=tuple(replace(d, open=True) for d in scene.map.doors))
    return Distances(starts, board.cost_unless_rock, board.neighbours)
