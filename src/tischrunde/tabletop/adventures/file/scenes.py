"""Reading an adventure's scenes: their maps and their objects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import shapely

from tischrunde.board import Board, Door, Fog, Material, Picture, Terrain, Walls
from tischrunde.board.carving import TOUCHING
from tischrunde.board.doorways import with_gap
from tischrunde.board.limits import check_walls
from tischrunde.board.plans import PILLAR_RADIUS, dug_out, hexes_in
from tischrunde.engine import Scene, SceneId, World, evolve
from tischrunde.engine.objects import AnyObject, Container, Exit, Lamp, Pin, Trap
from tischrunde.engine.scene import Look
from tischrunde.hexes import Segment, centre
from tischrunde.i18n import Refusal
from tischrunde.rulebook import Location, fold
from tischrunde.rulebook.files.names import unknown_name
from tischrunde.tabletop.adventures.file import entries
from tischrunde.tabletop.adventures.file.context import Context, located
from tischrunde.tabletop.adventures.file.places import side_of
from tischrunde.tabletop.adventures.validation import check_prepared_scene, check_standing
from tischrunde.tabletop.checks.kinds import kinds_of_check
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.map.pictures import SCENE
from tischrunde.tabletop.objects.validation import check_object

OBJECT_LISTS = {
    "doors": Door,
    "containers": Container,
    "traps": Trap,
    "pins": Pin,
    "lights": Lamp,
    "exits": Exit,
}


def read_scenes(
    context: Context, written: Mapping[str, entries.SceneEntry], location: Location
) -> dict[str, Scene]:
    """The scenes by their keys in the file. All maps come first, since exits lead onto them."""
    bare = {key: _bare_scene(context, entry, location / key) for key, entry in written.items()}
    world = context.world.replace(scenes={scene.id: scene for scene in bare.values()})
    ids = {key: scene.id for key, scene in bare.items()}
    scenes = {}
    for key, scene in bare.items():
        objects = []
        for entry, number, place in _object_entries(written[key], location / key):
            with place.prefix_refusals():
                objects.append(_object(context, entry, number, ids))
                check_object(world, scene, objects[-1])
        with (location / key).prefix_refusals():
            scenes[key] = _furnished(scene, objects)
            check_prepared_scene(world, scenes[key])
    return scenes


def scene_id(ids: Mapping[str, SceneId], key: str) -> SceneId:
    if key not in ids:
        raise unknown_name(key, ids, ids)
    return ids[key]


def _bare_scene(context: Context, entry: entries.SceneEntry, location: Location) -> Scene:
    with location.prefix_refusals():
        board = _board(entry)
    with (location / "picture").prefix_refusals():
        picture = _picture(context, entry.picture, board) if entry.picture else None
    fogged = (bool(entry.rooms) or entry.dark) if entry.fog is None else entry.fog
    scene = Scene(
        id=context.new_id(entry.note),
        name=entry.name,
        text=entry.text,
        board=board,
        ambience=entry.ambience,
        picture=picture,
        entrance=entry.entrance,
        fog=Fog.over(board) if board and fogged else None,
        sight=(MAX_SIGHT if board and fogged else 1) if entry.sight is None else entry.sight,
        shop_open=entry.shop,
        treasure=context.pile(entry.treasure),
        laid_out=context.pile(entry.laid_out),
        look=Look(entry.look),
        flat_topped=entry.flat_topped,
        dark=entry.dark,
    )
    with (location / "entrance").prefix_refusals():
        check_standing(scene, [entry.entrance] if entry.entrance else [])
    return scene


def _picture(context: Context, entry: entries.PictureEntry, board: Board | None) -> Picture:
    picture = context.pictures.prepare(entry.file, SCENE)
    usual = board.width + 0.5 if board else picture.across
    across = usual if entry.across is None else float(entry.across)
    return replace(picture, across=across, left=float(entry.left), top=float(entry.top))


def _board(entry: entries.SceneEntry) -> Board | None:
    drawn: Board | None = entry.terrain
    if (entry.solid or entry.pillars) and not entry.rooms:
        raise Refusal("no-rooms", "Pillars and solid rock stand in “rooms”. Add those.")
    if drawn and entry.size not in (None, (drawn.width, drawn.height)):
        raise Refusal(
            "map-size",
            "The terrain is drawn {width} × {height} hexes large. Leave out the size.",
            width=drawn.width,
            height=drawn.height,
        )
    board = drawn or (Board.blank(*entry.size) if entry.size else None)
    if board is None:
        if entry.rooms or entry.walls or any(shapes for _name, shapes in entry.paint):
            raise Refusal("no-map", 'A map needs a size, such as size = "20,15", or its terrain.')
        return None
    for terrain, shapes in entry.paint:
        if shapes:
            board = board.painted(hexes_in(board, shapely.union_all(shapes)), Terrain(terrain))
    if entry.rooms:
        pillars = (shapely.Point(centre(at)).buffer(PILLAR_RADIUS, 3) for at in entry.pillars)
        floor = shapely.union_all(entry.rooms) - shapely.union_all([*entry.solid, *pillars])
        dug = dug_out(board.width, board.height, [floor])
        rock = (at for at in dug.hexes if dug.terrain(at) is Terrain.WALL)
        board = replace(board.painted(rock, Terrain.WALL), walls=dug.walls)
    return replace(board, walls=Walls(board.walls.segments + entry.walls))


def _object_entries(
    scene: entries.SceneEntry, location: Location
) -> Iterator[tuple[entries.ObjectEntry, int, Location]]:
    for name in OBJECT_LISTS:
        for number, (entry, place) in enumerate(located(getattr(scene, name), location / name), 1):
            yield entry, number, place


def _object(
    context: Context, entry: entries.ObjectEntry, number: int, scenes: Mapping[str, SceneId]
) -> AnyObject:
    """The object. Where the file says nothing, it has its type's default."""
    common: dict[str, Any] = {"id": context.new_id(entry.note), "name": entry.name}
    match entry:
        case entries.DoorEntry():
            span = _span(entry)
            return Door(
                **common, **_lock(entry), span=span, **_given(entry, "secret", "see_through")
            )
        case entries.ContainerEntry():
            return Container(**common, **_lock(entry), at=entry.at, contents=context.pile(entry))
        case entries.TrapEntry():
            values = _given(entry, "at", "damage", "traits", "halves", "armour", "hidden", "armed")
            condition = entry.condition.condition if entry.condition else None
            save = entry.save and _check_named(context.world, entry.save)
            return Trap(**common, **values, save=save, condition=condition)
        case entries.PinEntry():
            number = number if entry.number is None else entry.number
            return Pin(**common, at=entry.at, number=number, text=entry.text)
        case entries.LightEntry():
            lamp = Lamp(**common, at=entry.at, lit=entry.lit)
            return lamp if entry.radius is None else evolve(lamp, radius=float(entry.radius))
    assert isinstance(entry, entries.ExitEntry)
    target = None if entry.to is None else scene_id(scenes, entry.to)
    return Exit(**common, at=entry.at, scene=target, arrival=entry.arrival)


def _check_named(world: World, name: str) -> str:
    """The key of the check that has this key or name."""
    kinds = [kind for kind in kinds_of_check(world) if not kind.only_opposed]
    names = ((kind.name.de, kind.name.en, *kind.words, *kind.phrases) for kind in kinds)
    keys = {word: kind.key for kind, words in zip(kinds, names, strict=True) for word in words}
    keys |= {kind.key: kind.key for kind in kinds}
    if key := keys.get(name) or {fold(word): key for word, key in keys.items()}.get(fold(name)):
        return key
    raise unknown_name(name, keys, [kind.name for kind in kinds])


def _given(entry: entries.ObjectEntry, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(entry, name)) is not None}


def _lock(entry: entries.LockEntry) -> dict[str, Any]:
    material = {"material": Material(entry.material)} if entry.material else {}
    return _given(entry, "open", "locked", "key", "strength") | material


def _span(entry: entries.DoorEntry) -> Segment:
    if entry.span and not (entry.at or entry.side):
        return entry.span
    if entry.at and entry.side and not entry.span:
        return side_of(entry.at, entry.side, entry.width)
    raise Refusal("bad-place", "Give a door either “at” and “side”, or a “span”.")


def _furnished(scene: Scene, objects: Sequence[AnyObject]) -> Scene:
    doors = tuple(each for each in objects if isinstance(each, Door))
    fixtures = {each.id: each for each in objects if not isinstance(each, Door)}
    return evolve(scene, board=scene.board and _with_doors(scene.board, doors), fixtures=fixtures)


def _with_doors(board: Board, doors: tuple[Door, ...]) -> Board:
    check_walls(replace(board, doors=doors))
    if doors and board.walls:
        walls = shapely.MultiLineString(board.walls.segments)
        shapely.prepare(walls)
        walled = [d.span for d in doors if walls.dwithin(shapely.Point(d.span.middle), TOUCHING)]
        board = with_gap(board, *walled) if walled else board
    return replace(board, doors=doors)
