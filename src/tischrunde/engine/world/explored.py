"""A scene as the players know it: what the party sees now, and what it saw last."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from tischrunde.board import Board, Door, Fog, masked
from tischrunde.board.outline import outline_of
from tischrunde.engine.copying import evolve
from tischrunde.engine.objects import AnyObject, Container, Exit, Pin, Trap
from tischrunde.engine.scene import Scene, Seen
from tischrunde.engine.thing import Pile
from tischrunde.hexes import Hex
from tischrunde.i18n import Name


def is_apparent(thing: AnyObject) -> bool:
    """Whether someone who looks at its place sees it."""
    if isinstance(thing, Door):
        return thing.open or not thing.secret
    return not (thing.hidden if isinstance(thing, Trap) else isinstance(thing, Pin))


def seen_with(board: Board, thing: AnyObject) -> frozenset[Hex]:
    """Whoever sees one of these hexes sees the object's place."""
    if not isinstance(thing, Door):
        return frozenset((thing.at,))
    if thing.span not in board.doorways:  # It is remembered, but has been built over since.
        return frozenset()
    return outline_of(board).watchers(thing.span).union(*board.door_edges(thing))


def is_uncovered(board: Board, thing: AnyObject, fog: Fog | None) -> bool:
    return fog is None or not fog.clear.isdisjoint(seen_with(board, thing))


def outward(thing: AnyObject, held: Collection[Name]) -> AnyObject:
    """What an apparent object shows of itself to those who hold things of these names."""
    if isinstance(thing, Door | Container):
        thing = _with_lock_as_known(thing, held)
    match thing:
        case Door(secret=True):
            return evolve(thing, secret=False)
        case Container(open=False):
            return evolve(thing, contents=Pile())
        case Trap():
            return Trap(id=thing.id, name=thing.name, at=thing.at, hidden=False, armed=thing.armed)
        case Exit():
            return evolve(thing, scene=None, arrival=None)
    return thing


def _with_lock_as_known(thing: Door | Container, held: Collection[Name]) -> Door | Container:
    """The party learns of a lock and its key by trying, and never how much strength is left."""
    locked = thing.locked and thing.found_locked
    fits = (thing.tried or thing.open) and any(map(thing.opens_with, held))
    key, strength = thing.key if fits else None, min(thing.strength, 1)
    return evolve(thing, locked=locked, found_locked=locked, key=key, strength=strength)


def explored(scene: Scene, held: Collection[Name]) -> Scene:
    """The scene for a player's view. A field that is not copied here never reaches a player."""
    board, fog, seen = scene.board, scene.fog, scene.seen
    objects = (seen or scene).objects.values()
    known = [
        outward(thing, held)
        for thing in sorted(objects, key=lambda thing: thing.id)
        if board and is_apparent(thing) and is_uncovered(board, thing, fog)
    ]
    doors = tuple(thing for thing in known if isinstance(thing, Door))
    return Scene(
        id=scene.id,
        name=scene.name,
        text=scene.text,
        board=board and _known_board(board, fog, doors),
        ground=tuple(
            lying for lying in (seen or scene).ground if not (fog and fog.covers(lying.at))
        ),
        ambience=scene.ambience,
        picture=scene.picture,
        battlefield=scene.battlefield,
        fog=fog,
        sight=scene.sight,
        seen=seen and Seen(now=seen.now, glimmer=seen.glimmer),
        shop_open=scene.shop_open,
        laid_out=scene.laid_out,
        look=scene.look,
        flat_topped=scene.flat_topped,
        dark=scene.dark,
        fixtures={thing.id: thing for thing in known if not isinstance(thing, Door)},
    )


@lru_cache(maxsize=16)
def _known_board(board: Board, fog: Fog | None, doors: tuple[Door, ...]) -> Board:
    """All seats share it, and with it what is derived from it."""
    if board.walls or board.doors:
        walls = outline_of(board).walls(fog, (door.span for door in doors))
        board = replace(board, walls=walls, doors=doors)
    return masked(board, fog) if fog else board
