"""The buttons that a tapped object brings, for a figure and for the game master."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import dist
from typing import Any

from tischrunde.board import Door, ObjectId
from tischrunde.engine import Aim, Figure, FigureId, Offer, World, evolve
from tischrunde.engine.discovery import records_in
from tischrunde.engine.objects import AnyObject, Lamp
from tischrunde.engine.world import W
from tischrunde.hexes import Hex, centre, distance
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.map.pathfinding import SEARCH_LIMIT, Pathfinder
from tischrunde.tabletop.map.walking import Path
from tischrunde.tabletop.objects.doorways import door_towards
from tischrunde.tabletop.objects.handling import Direction, Handling
from tischrunde.tabletop.objects.reach import middle_of, spots_behind_friends, spots_for
from tischrunde.tabletop.objects.wording import label

Kinds = Sequence[type[Handling[Any]]]


def game_master_offers(view: World, key: ObjectId) -> list[Offer]:
    """What the game master can do to an object without a figure."""
    _scene, thing = view.find_object(key)
    directions = sorted(records_in("tischrunde.tabletop.objects", Direction), key=lambda d: d.order)
    return [offer for direction in directions for offer in direction.offers(view, thing)]


def figure_offers(
    view: W,
    figure_id: FigureId,
    aim: Aim,
    rules: str,
    for_hex: Callable[[W, FigureId, Aim], list[Offer]],
) -> list[Offer]:
    """A rule set's offers `for_hex`, with those for the object that the tap means.

    `rules` is the package that has its subclasses of `Handling`.
    """
    view, figure = view.around(figure_id), view.figure(figure_id)
    usual = for_hex(view, figure_id, Aim(aim.at, aim.facing))
    on_its_feet = figure.at and view.standing.get(figure.at) is figure and not figure.veiled
    if not (on_its_feet and view.scene):
        return usual
    if aim == Aim() and not view.fight:
        return [*_doors_at_hand(view, figure, _kinds(rules)), *usual]
    if aim.object is None:
        if at := _short_of(view, figure, aim, rules, usual):
            return for_hex(view, figure_id, Aim(at, aim.facing))
        return _with_door_in_the_way(view, figure, aim, _kinds(rules), usual)
    if (thing := view.scene.objects.get(aim.object)) is None:
        return usual
    handlings = _for_object(view, figure, thing, aim.facing, _kinds(rules))
    if not handlings or (aim.at and usual and usual[0].path and _is_underfoot(thing)):
        return [*usual[:1], *handlings, *usual[1:]]
    refusal = handlings[0].refusal
    beyond_reach = refusal and refusal.code == "beyond-reach"
    if beyond_reach and (at := _nearer(view, figure, middle_of(thing), rules)):
        handlings = [*for_hex(view, figure_id, Aim(at, aim.facing))[:1], *handlings]
    return _leading(handlings, usual)


def _doors_at_hand(view: World, figure: Figure, kinds: Kinds) -> Iterator[Offer]:
    """Opening the door at which a figure stands takes no tap on it, as the token may cover it."""
    for door in view.board.doors:
        if not (door.open or door.secret) and figure.at in spots_for(view.board, door):
            for offer in _for_object(view, figure, door, None, kinds)[:1]:
                if not offer.refusal:
                    yield evolve(offer, label=Joined((offer.label, label(door)), ": "))


def _short_of(view: World, figure: Figure, aim: Aim, rules: str, usual: list[Offer]) -> Hex | None:
    """Between fights, a tap into the fog or on a stranger means walking as near as one can."""
    refusal = usual[0].refusal if usual else None
    if view.fight or not (aim.at and refusal and refusal.code in ("fog", "occupied")):
        return None
    if (other := view.standing.get(aim.at)) and view.are_friends(figure, other):
        return None
    return _nearer(view, figure, aim.at, rules)


def _nearer(view: World, figure: Figure, goal: Hex, rules: str) -> Hex | None:
    """Where to go while the hexes at a goal are taken, or have not been seen yet."""
    walker = _kinds(rules)[0].walker(view, figure)
    free = (at for at in walker.reach(SEARCH_LIMIT) if walker.may_end(at))
    safe = (at for at in free if at not in walker.traps)
    best = min(safe, key=lambda at: distance(at, goal), default=figure.hex)
    return best if distance(best, goal) < distance(figure.hex, goal) else None


@cache
def _kinds(rules: str) -> Kinds:
    return sorted(records_in(rules, Handling), key=lambda kind: kind.order)


def _with_door_in_the_way(
    view: World, figure: Figure, aim: Aim, kinds: Kinds, usual: list[Offer]
) -> list[Offer]:
    """A tap on a hex that only a shut door keeps the figure from means that door."""
    refusal = usual[0].refusal if usual else None
    if not (aim.at and refusal and refusal.code == "no-way"):
        return usual
    if (door := door_towards(kinds[0].walker(view, figure), aim.at)) is None:
        return usual
    first, *others = _for_object(view, figure, door, aim.facing, kinds)
    note = _("In the way: {object}", object=label(door))
    return _leading([evolve(first, detail=Joined((note, first.detail), " · ")), *others], usual)


def _for_object(
    view: World, figure: Figure, thing: AnyObject, facing: int | None, kinds: Kinds
) -> list[Offer]:
    """What the figure can do with it. If it is too far for this turn, the run towards it leads."""
    commands = [command for kind in kinds for command in kind.options(view, figure, thing)]
    if not commands:
        return []
    path = _way_to(Pathfinder(kinds[0].walker(view, figure)), thing)
    offers = (command.offer_from(view, path, facing) for command in commands)
    first, *others = {offer.command: offer for offer in offers}.values()
    others.sort(key=lambda offer: offer.refusal is not None)
    if view.fight and first.refusal and first.refusal.code == "too-far":
        run = kinds[0].run_along(view, figure, path).offer(view)
        return [first, *others] if run.refusal or not run.path else [run, first, *others]
    return [first, *others]


def _way_to(pathfinder: Pathfinder, thing: AnyObject) -> Path:
    """The shortest way. Between fights it ends squarely before a door, to see what lies beyond."""
    view = pathfinder.walker.world
    spots = spots_for(view.board, thing)
    behind = spots_behind_friends(view, pathfinder.walker.figure, thing)
    path = pathfinder.to_any((*spots, *behind)) or ()
    if view.fight or not path or not isinstance(thing, Door):
        return path
    beside = (at for at in view.board.neighbours(path[-1]) if at in spots)
    safe = (at for at in beside if at not in pathfinder.walker.traps)
    best = min((path[-1], *safe), key=lambda at: dist(centre(at), thing.span.middle))
    return pathfinder.to_any([best]) or path


def _leading(handlings: list[Offer], usual: list[Offer]) -> list[Offer]:
    """The offers for an object, and under "More" whatever else is possible."""
    offered = [offer.command for offer in handlings]
    labels = [offer.label for offer in handlings if not (offer.refusal or offer.path)]
    rest = (o for o in usual if not (o.refusal or o.command in offered or o.label in labels))
    return [*handlings, *(evolve(offer, minor=True) for offer in rest)]


def _is_underfoot(thing: AnyObject) -> bool:
    """Whether a tap on it more likely means walking there: an open door, or a burning lamp."""
    return (isinstance(thing, Door) and thing.open) or (isinstance(thing, Lamp) and thing.lit)
