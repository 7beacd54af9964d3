"""What the party sees, kept in the scene by events. So an undo makes it forget."""

from collections.abc import Iterable, Iterator, Set
from itertools import groupby

from tischrunde.board import Door, Fog, ObjectId
from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Scene,
    SceneId,
    World,
    evolve,
)
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.scene import Lying, Seen
from tischrunde.engine.world.explored import is_apparent, seen_with
from tischrunde.hexes import Hex
from tischrunde.tabletop.map.lighting import lit_from_elsewhere, party_sight

Stretch = tuple[int, int, int]
"""Hexes side by side: their row, the first column, and how many there are."""


class FogChanged(GameMasterEvent, kind="fog-changed"):
    reveals = True
    scene: SceneId
    hexes: tuple[Hex, ...]
    covered: bool

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        assert scene.fog
        fog = scene.fog.changed(self.hexes, covered=self.covered)
        return world.with_scene(evolve(scene, fog=fog))


class Looked(GameMasterEvent, kind="looked"):
    scene: SceneId
    now: tuple[Stretch, ...]
    glimmer: tuple[Stretch, ...] = ()

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        now = Fog.over(scene.map).cleared(self.now)
        before = scene.seen or Seen(now=now)
        exposed = {f: at for f, at in before.exposed.items() if not now.covers(at)}
        glimmer = Fog.over(scene.map).cleared(self.glimmer) if self.glimmer else None
        seen = evolve(before, now=now, glimmer=glimmer, exposed=exposed)
        return world.with_scene(evolve(scene, seen=seen))


class Memorised(GameMasterEvent, kind="memorised"):
    reveals = True
    scene: SceneId
    objects: tuple[AnyObject, ...]
    gone: tuple[ObjectId, ...]
    ground: tuple[Lying, ...]
    """All that the party now takes to lie on the ground."""

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        assert scene.seen
        objects = {key: old for key, old in scene.seen.objects.items() if key not in self.gone}
        objects |= {new.id: new for new in self.objects}
        seen = evolve(scene.seen, objects=objects, ground=self.ground)
        return world.with_scene(evolve(scene, seen=seen))


class Sighted(GameMasterEvent, kind="sighted"):
    """Creatures have come into view, so that the move cannot be taken back."""

    reveals = True
    figures: tuple[FigureId, ...]

    def apply(self, world: World) -> World:
        # Their last moves would show where they have been.
        still = {key: evolve(world.figures[key], trail=()) for key in self.figures}
        return world.replace(figures={**world.figures, **still})


class Exposed(GameMasterEvent, kind="exposed"):
    """An attack or the brush has shown a creature that is out of sight, until it moves."""

    reveals = True
    figure: FigureId

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        scene = world.scenes[figure.scene or ""]
        assert scene.seen
        now = scene.seen.now.changed((figure.hex,), covered=False)
        seen = evolve(scene.seen, now=now, exposed={**scene.seen.exposed, figure.id: figure.hex})
        return world.with_scene(evolve(scene, seen=seen))


def sight_now(world: World, scene: Scene) -> frozenset[Hex]:
    """The `party_sight`, and the hexes of those who stand where they were exposed."""
    exposed = scene.seen.exposed if scene.seen else {}
    still = (f.hex for f in world.on_map if exposed.get(f.id) == f.at and not f.hidden)
    return party_sight(world, scene).union(still)


def newcomers(world: World, hexes: Set[Hex]) -> list[Figure]:
    """The figures on these hexes whom the party has not had in view."""
    return [f for f in world.on_map if f.at in hexes and not f.hidden and world.fogged(f)]


def memorised(scene: Scene, hexes: Set[Hex]) -> Memorised | None:
    """What a look at these hexes changes in the party's memory, if anything."""
    known = scene.seen.objects if scene.seen else {}
    lay = scene.seen.ground if scene.seen else ()
    there = {key: thing for key, thing in scene.objects.items() if is_apparent(thing)}

    def in_view(thing: AnyObject) -> bool:
        return not hexes.isdisjoint(seen_with(scene.map, thing))

    new = {key: t for key, t in there.items() if known.get(key) != t and in_view(t)}
    gone = tuple(
        key
        for key, old in known.items()
        if key not in new and there.get(key) != old
        if (isinstance(old, Door) and old.span not in scene.map.doorways) or in_view(old)
    )
    kept = [lying for lying in lay if lying.at not in hexes]
    found = [lying for lying in scene.ground if lying.at in hexes]
    if new or gone or found != [lying for lying in lay if lying.at in hexes]:
        return Memorised(scene.id, tuple(new.values()), gone, (*kept, *found))
    return None


def looks(world: World, passed: Set[Hex] = frozenset()) -> Iterator[Event]:
    """The events of a look around the shown scene. `passed` is what was seen on the way here."""
    scene = world.scene
    if scene is None or scene.fog is None:
        return
    now = sight_now(world, scene)
    glimpsed = now | passed
    if lifted := glimpsed - scene.fog.clear:
        yield FogChanged(scene.id, tuple(sorted(lifted)), covered=False)
    if not scene.lifts_by_sight:
        return
    seen, glimmer = scene.seen, lit_from_elsewhere(world, scene, now)
    if seen is None:
        glimpsed |= scene.fog.clear
    if seen is None or seen.now.clear != now or seen.glimmering != glimmer:
        yield Looked(scene.id, tuple(_stretches(now)), tuple(_stretches(glimmer)))
    if memory := memorised(scene, glimpsed):
        yield memory
    if figures := newcomers(world, now):
        yield Sighted(tuple(figure.id for figure in figures))


def _stretches(hexes: Iterable[Hex]) -> Iterator[Stretch]:
    ordered = enumerate(sorted((r, q) for q, r in hexes))
    for (row, _), group in groupby(ordered, key=lambda each: (each[1][0], each[1][1] - each[0])):
        across = [q for _, (_, q) in group]
        yield row, Hex(across[0], row).column, len(across)


def needs_look(world: World) -> bool:
    scene = world.scene
    return scene is not None and scene.fog is not None and any(looks(world))


async def look_around(game: Game[World], scene: SceneId, passed: Set[Hex] = frozenset()) -> None:
    for event in list(looks(game.world.from_scene(scene), passed)):
        await event


class LookAround(Command, kind="look-around"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        for scene in filter(None, game.world.scenes_in_play):
            await look_around(game, scene)
