"""Where an object is, who can lay hands on it, and whether the players see it."""

from tischrunde.board import Board, Door
from tischrunde.engine import Figure, Scene, World
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.world.explored import is_uncovered
from tischrunde.hexes import Hex, hex_at


def hexes_at(board: Board, thing: AnyObject) -> tuple[Hex, ...]:
    """A fixture's hex, or those on both sides of a door."""
    if isinstance(thing, Door):
        return tuple(dict.fromkeys(h for step in board.door_edges(thing) for h in step))
    return (thing.at,)


def middle_of(thing: AnyObject) -> Hex:
    return hex_at(thing.span.middle) if isinstance(thing, Door) else thing.at


def spots_for(board: Board, thing: AnyObject) -> tuple[Hex, ...]:
    """The hexes from which a figure reaches the object."""
    own = hexes_at(board, thing)
    return own if isinstance(thing, Door) else (*board.neighbours(thing.at), *own)


def spots_behind_friends(world: World, figure: Figure, thing: AnyObject) -> tuple[Hex, ...]:
    """Between fights, a friend at the object makes room for whoever stands behind them."""
    there = () if world.fight else map(world.standing.get, spots_for(world.board, thing))
    friends = (f for f in there if f and f.id != figure.id and world.are_friends(figure, f))
    return tuple(at for friend in friends for at in world.board.neighbours(friend.hex))


def reaches(world: World, figure: Figure, thing: AnyObject) -> bool:
    spots = (*spots_for(world.board, thing), *spots_behind_friends(world, figure, thing))
    return figure in world.on_map and figure.at in spots


def in_view(world: World, scene: Scene, thing: AnyObject) -> bool:
    """Whether the players see the object's place now."""
    return scene.id in world.scenes_in_play and is_uncovered(scene.map, thing, scene.out_of_sight)
