"""Refusing an adventure that the table could not play. A file and the API meet the same checks."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tischrunde.board import Terrain
from tischrunde.engine import (
    PARTY,
    Figure,
    Scene,
    Stall,
    World,
    check_known,
    check_name,
    check_range,
)
from tischrunde.engine.thing import MAX_PIECES
from tischrunde.engine.validation import check_length
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.adventures.adventure import Adventure
from tischrunde.tabletop.adventures.file.places import place_text
from tischrunde.tabletop.figures.roster import check_newcomer
from tischrunde.tabletop.inventory.amounts import check_money
from tischrunde.tabletop.inventory.merchants import MAX_PERCENT
from tischrunde.tabletop.inventory.prices import key_of
from tischrunde.tabletop.inventory.stalls import check_room
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.map.pictures import SetPortrait, SetScenePicture
from tischrunde.tabletop.map.placement import check_facing
from tischrunde.tabletop.map.scenes import MAX_TEXT_LENGTH
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH
from tischrunde.tabletop.objects.fresh import fresh_scene
from tischrunde.tabletop.objects.validation import check_contents, check_scene

MAX_SCENES = 50
MAX_FIGURES = 1_000


def check_adventure(world: World, adventure: Adventure[Any]) -> None:
    """`world` has the tables under which it is to be played."""
    check_name(adventure.title.de, adventure.title.en)
    check_counts(len(adventure.scenes), len(adventure.figures))
    _check_ids(adventure)
    for side in adventure.sides.values():
        check_name(side.name.de, side.name.en)
    _check_texts(MAX_NOTE_LENGTH, *adventure.notes.values(), *adventure.row_notes.values())
    rows = world.tables.by_table()
    check_known({f"{table}.{key}" for table in rows for key in rows[table]}, *adventure.row_notes)
    world = world.replace(scenes={scene.id: scene for scene in adventure.scenes})
    for scene in adventure.scenes:
        check_prepared_scene(world, scene)
        riders = (f for f in adventure.people_of(scene.id) if f.id not in adventure.mounts.values())
        check_standing(scene, (figure.at for figure in riders if figure.at))
    for figure in adventure.figures:
        check_figure(world, figure)
    _check_relations(world, adventure)
    for stall in adventure.stalls.values():
        check_stall(world, stall)


def check_counts(scenes: int, figures: int) -> None:
    if not 1 <= scenes <= MAX_SCENES or figures > MAX_FIGURES:
        raise Refusal(
            "adventure-size",
            "An adventure has 1 to {scenes} scenes and at most {figures} figures.",
            scenes=MAX_SCENES,
            figures=MAX_FIGURES,
        )


def check_prepared_scene(world: World, scene: Scene) -> None:
    """`world` has the scenes that its exits may lead to."""
    check_name(scene.name.de, scene.name.en)
    _check_texts(MAX_TEXT_LENGTH, scene.text)
    check_known(world.tables.by_table().get("ambiences", {}), scene.ambience)
    check_range(1, MAX_SIGHT, scene.sight)
    SetScenePicture(scene.id, scene.picture).check(world)
    check_scene(world, scene)
    for pile in (scene.treasure, scene.laid_out):
        check_contents(world, pile)
    check_standing(scene, [scene.entrance] if scene.entrance else [])
    if (scene.fog and not scene.board) or scene.unplayed or scene != fresh_scene(scene):
        raise _malformed()


def check_standing(scene: Scene, hexes: Iterable[Hex]) -> None:
    """Refuse places on which nobody can stand, and one that is named twice."""
    for at, count in Counter(hexes).items():
        if count > 1 or scene.map.terrain(at) is Terrain.WALL:
            raise Refusal(
                "no-room",
                "The place {place} is in the rock, taken or off the map. Choose a free one.",
                place=place_text(at),
            )


def check_figure(world: World, figure: Figure) -> None:
    check_newcomer(world, figure)
    check_facing(figure.facing)
    check_range(-999, figure.max_health, figure.health)
    check_known(world.tables.by_table().get("creatures", {}), figure.breed)
    SetPortrait(figure.id, figure.portrait).check(world.with_figure(figure))


def check_stall(world: World, stall: Stall) -> None:
    check_range(1, MAX_PERCENT, stall.percent)
    check_range(0, 0, stall.discount)
    check_room(stall)
    for money in filter(None, (stall.purse, *(entry.price for entry in stall.stock.values()))):
        check_money(money)
    for key, entry in stall.stock.items():
        check_range(0, MAX_PIECES, entry.count)
        check_known({key_of(entry.thing)} if entry.thing else world.tables.wares, key)
        if entry.thing:
            entry.thing.check()


def _check_texts(limit: int, *texts: Name | None) -> None:
    for text in filter(None, texts):
        check_length(limit, max(text.de, text.en, key=len))


def _check_ids(adventure: Adventure[Any]) -> None:
    objects = (key for scene in adventure.scenes for key in scene.objects)
    ids = [*objects, *(each.id for each in (*adventure.scenes, *adventure.figures))]
    if len(set(ids)) < len(ids) or "" in ids or PARTY in adventure.sides:
        raise _malformed()


def _check_relations(world: World, adventure: Adventure[Any]) -> None:
    """Characters wait in no scene, all others are in one, and a mount stands with its rider."""
    people = {figure.id: figure for figure in adventure.figures if figure.side != PARTY}
    masters = {character.id for character in adventure.characters}
    for figure in adventure.figures:
        if figure.id in people:
            check_known(adventure.sides, figure.side)
            world.scene_by_id(figure.scene or "")
            sound = figure.creature and figure.master is None
        else:
            waits = figure.scene is None and figure.at is None
            sound = waits and figure.master in (masters if figure.creature else {None})
        if not sound or figure.veiled or figure.trail or not figure.approved:
            raise _malformed()
    paired = [*adventure.mounts, *adventure.mounts.values()]
    check_known(people, *paired, *adventure.stalls)
    places = {key: (figure.scene, figure.at, figure.side) for key, figure in people.items()}
    apart = any(places[rider] != places[mount] for rider, mount in adventure.mounts.items())
    if apart or len(set(paired)) < len(paired):
        raise _malformed()


def _malformed() -> Refusal:
    return Refusal("malformed", "The parts of this adventure do not fit together.")
