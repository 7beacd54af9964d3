"""Turns a tap on the map into actions, best first, so that a player need not know their names.

This module settles what a tap means and which enemy to prefer. Each action brings its own
`candidates` and `rank`, and only its `check` says what is legal. § none: table tool
"""

from collections.abc import Iterator
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import chain, islice

from tischrunde.engine import FigureId, evolve
from tischrunde.hexes import Hex, distance
from tischrunde.rulesets.kerr.rules.character.gear import melee_weapon
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Action,
    Pace,
    Run,
    StandBy,
    action_types,
    can_charge,
    engaged_with,
    legal,
    walker,
)
from tischrunde.rulesets.kerr.rules.combat.shooting import can_shoot
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Situation, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, enemies
from tischrunde.tabletop.mechanisms.lasting import reach_of


def new_tap(world: World, figure_id: FigureId, advance: Advance | None = None) -> Tap:
    figure = world.figure(figure_id)
    ground = walker(world, figure)
    pathfinder = (
        advance.pathfinder(ground, Pace.FULL.allowance(world, figure))
        if advance
        else Pathfinder(ground)
    )
    return Tap(world, figure, engaged_with(world, figure), pathfinder, target=figure)


def candidates(
    tap: Tap, situation: Situation, target: Figure | None = None, path: Path = ()
) -> Iterator[Action]:
    """What all actions bring for one situation, lazily and by their rank."""
    tap = evolve(tap, situation=situation, target=target or tap.figure, path=path)
    for action in _ranked(situation):
        if tap.world.fight or action.outside_fights:
            yield from action.candidates(tap)


@cache
def _ranked(situation: Situation) -> list[type[Action]]:
    asked = (action for action in action_types().values() if situation in action.rank)
    return sorted(asked, key=lambda action: action.rank[situation])


def proposal(world: World, figure: FigureId, advance: Advance | None = None) -> Action:
    """The first legal action when nothing is tapped, kept out of the friends' shots."""
    possible = legal(world, _for_no_tap(new_tap(world, figure, advance)))
    return out_of_the_line(world, next(possible, StandBy(figure)))


def out_of_the_line(world: World, action: Action) -> Action:
    """The action beside the friends' shots, or a wait close by if it is only possible in one."""
    return (
        action.beside_the_line(world)
        or Run(action.figure, path=action.path).beside_the_line(world)
        or StandBy(action.figure)
    )


def actions_for(tap: Tap, at: Hex | None) -> Iterator[Action]:
    """All that a tap on this hex can mean. Refuses if no path leads there."""
    world, own = tap.world, tap.figure
    other = world.standing.get(at) if at else None
    friend = next((f for f in world.on_map if f.at == at and not world.are_enemies(own, f)), None)
    if at is None or other is own:
        usual = _for_no_tap(tap)
        if world.fight and world.tables.manoeuvres:
            # A manoeuvre is never the proposal, but stands right behind it.
            for action in usual:
                yield action
                if not action.refusal(world):
                    break
            yield from _manoeuvres(tap, *_preferred_enemies(tap), own)
        yield from usual
    elif world.fight and other and not world.are_friends(own, other):
        yield from _for_enemy(tap, other)
        yield from _manoeuvres(tap, other)
        yield from candidates(tap, "aid", other) if world.is_neutral(other) else ()
        yield from candidates(tap, "other")
    else:
        aid = list(candidates(tap, "aid", friend)) if world.fight and friend else []
        aid += candidates(tap, "mount", other) if other else ()
        aid += _manoeuvres(tap, friend) if friend else ()
        yield from aid
        yield from candidates(tap, "other") if aid and other else _for_hex(tap, at)


def _for_no_tap(tap: Tap) -> Iterator[Action]:
    if tap.world.fight:
        yield from candidates(tap, "start")
        targets = _preferred_enemies(tap)
        if not (targets and can_shoot(tap, targets[0])):
            yield from candidates(tap, "prepare")
        for enemy in targets:
            yield from _for_enemy(tap, enemy)
    yield from candidates(tap, "other")


def _manoeuvres(tap: Tap, *targets: Figure) -> Iterator[Action]:
    for target in targets:
        yield from candidates(tap, "manoeuvre", target)


def _for_enemy(tap: Tap, enemy: Figure) -> Iterator[Action]:
    yield from candidates(tap, "aim", enemy)
    path = () if tap.engaged else tap.pathfinder.next_to(enemy)
    yield from candidates(tap, "approach", enemy, path)


def _for_hex(tap: Tap, at: Hex) -> Iterator[Action]:
    world = tap.world
    if tap.engaged:
        beside = world.board.adjacent(tap.figure.hex, at)
        path = (at,) if beside else tap.steps.get(at) or tap.pathfinder.to(at)
        yield from candidates(tap, "step", path=path)
        return
    path = tap.pathfinder.to(at)
    yield from sorted(candidates(tap, "move", path=path), key=lambda a: bool(a.refusal(world)))
    if world.fight:
        if world.board.on_edge(at):
            yield from candidates(tap, "edge", path=path)
        for enemy in sorted(enemies(world, tap.figure), key=lambda e: distance(e.hex, at)):
            yield from legal(world, candidates(tap, "aim", enemy, path))
    yield from candidates(tap, "other", path=path)
    yield from candidates(tap, "manoeuvre", path=path)


def _preferred_enemies(tap: Tap) -> list[Figure]:
    """All in contact, or else one. First those it can hit, its last target, the nearest."""
    can_hit = can_shoot if tap.holds_bow else can_charge
    if tap.engaged:
        return sorted(_by_preference(tap, tap.engaged), key=lambda e: not can_hit(tap, e))
    foes = enemies(tap.world, tap.figure)
    in_range = foes if tap.holds_bow else _near_enough_to_charge(tap, foes)
    hit = (enemy for enemy in _by_preference(tap, in_range) if can_hit(tap, enemy))
    return list(islice(chain(hit, _by_preference(tap, foes)), 1))


def _near_enough_to_charge(tap: Tap, foes: list[Figure]) -> list[Figure]:
    """Those for whom it is worth looking for a path."""
    tables, own = tap.world.tables, tap.figure
    most = Pace.HALF.allowance(tap.world, own) + reach_of(tables, own, melee_weapon(tables, own))
    return [enemy for enemy in foes if distance(own.hex, enemy.hex) <= most]


def _by_preference(tap: Tap, foes: list[Figure]) -> Iterator[Figure]:
    """The last target first, then the nearest, then the weakest.

    No path is shorter than the straight line, so that stands in for it until it is an enemy's turn.
    """
    last = tap.world.fighting.last_intents.get(tap.figure.id)
    queue = []
    for place, enemy in enumerate(foes):
        at_least = 0 if tap.engaged else distance(tap.figure.hex, enemy.hex) - 1
        queue.append((not last or last.target != enemy.id, at_least, enemy.health, place, False))
    heapify(queue)
    while queue:
        is_new, _cost, health, place, is_exact = heappop(queue)
        if is_exact:
            yield foes[place]
        else:
            heappush(queue, (is_new, tap.cost_to(foes[place]), health, place, True))
