"""Gathering chosen scenes of a campaign into an adventure, as they were before play."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tischrunde.board import Terrain
from tischrunde.engine import PARTY, Figure, Scene, SceneId, World, evolve
from tischrunde.engine.objects import Exit
from tischrunde.i18n import Name
from tischrunde.tabletop.adventures.adventure import Adventure, Side, TypedTable
from tischrunde.tabletop.adventures.house_rules import rows_used
from tischrunde.tabletop.inventory.stalls import fresh_stall
from tischrunde.tabletop.objects.fresh import fresh_creatures, fresh_scene
from tischrunde.tabletop.random_tables.editing import random_table


def gathered(
    world: World,
    title: Name,
    scenes: Sequence[SceneId],
    random_tables: Iterable[str] = (),
    *,
    characters: bool = False,
) -> Adventure[Any]:
    chosen = tuple(_prepared(world.scene_by_id(key), scenes) for key in dict.fromkeys(scenes))
    people = {f.id: f for scene in chosen for f in _people(world, scene)}
    tables = (random_table(world, key) for key in random_tables)
    adventure = Adventure(
        title=title,
        scenes=chosen,
        sides={f.side: Side(world.sides[f.side], world.attitude(f.side)) for f in people.values()},
        figures=(*people.values(), *(_party(world) if characters else ())),
        mounts={r: m for r, m in world.mounts.items() if r in people and m in people},
        stalls={key: stall for key in people if (stall := fresh_stall(world, key))},
        notes=world.notes,
        random_tables=tuple(TypedTable(t.name, t.text, t.dice, t.loot) for t in tables),
    )
    paths = sorted(map(".".join, rows_used(adventure, world.tables)))
    return replace(adventure, row_notes={p: world.notes[p] for p in paths if p in world.notes})


def _prepared(scene: Scene, chosen: Sequence[SceneId]) -> Scene:
    """The fresh scene. An exit to one that stays behind leads nowhere."""
    scene = fresh_scene(scene)
    for way_out in scene.fixtures_of(Exit):
        if way_out.scene not in chosen:
            scene = scene.with_object(evolve(way_out, scene=None, arrival=None))
    walled_in = scene.entrance and scene.map.terrain(scene.entrance) is Terrain.WALL
    return evolve(scene, entrance=None) if walled_in else scene


def _people(world: World, scene: Scene) -> Iterator[Figure]:
    """Its creatures. Of two on one hex, as the fallen may be, the second finds a new place."""
    taken, mounts = set(), set(world.mounts.values())
    for figure in fresh_creatures(world, scene.id):
        stands = scene.board and figure.at and scene.board.terrain(figure.at) is not Terrain.WALL
        at = figure.at if stands and figure.at not in taken else None
        yield evolve(figure, at=at, trail=(), master=None)
        if figure.id not in mounts:
            taken.add(figure.at)


def _party(world: World) -> Iterator[Figure]:
    """The approved characters and their companions, unhurt."""
    party = [f for f in world.figures.values() if f.side == PARTY and f.approved]
    heroes = {figure.id for figure in party if not figure.creature}
    going = (f for f in party if f.id in heroes or f.master in heroes)
    return (evolve(f.reset(), scene=None, at=None, trail=()) for f in going)
