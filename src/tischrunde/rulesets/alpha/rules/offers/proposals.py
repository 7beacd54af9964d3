"""Collects the candidates of all actions for a tap, in order of rank. § none: table tool"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tischrunde.engine.discovery import records_in
from tischrunde.hexes import Hex, distance
from tischrunde.rulesets.alpha.rules.combat.actions import UNRANKED, Action, Reaction, Tap
from tischrunde.rulesets.alpha.rules.combat.phases import allowance, is_leaving, walker
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.tabletop.map.walking import enemies


def proposal(tap: Tap) -> Action:
    """The first possible action that has a rank. Later ones are not worked out."""
    return next(a for a in turn_actions(tap) if a.rank != UNRANKED and not a.refusal(tap.world))


def turn_actions(tap: Tap) -> Iterator[Action]:
    """The candidates for the figure's turn. Leaving the melee counts as a tap far from enemies."""
    phase = tap.world.fighting.phase
    kinds = [k for k in _all_kinds() if phase in k.phases and not issubclass(k, Reaction)]
    aimless = tap.target is None and tap.destination is None
    if phase is Phase.MOVE and aimless and is_leaving(tap.world, tap.figure):
        yield from _candidates(kinds, replace(tap, destination=_furthest_from_enemies(tap)))
    yield from _candidates(kinds, tap)


def reactions(tap: Tap) -> list[Action]:
    """The reactions that are possible now, as long as there is an enemy."""
    if not enemies(tap.world, tap.figure):
        return []
    kinds: list[type[Action]] = [kind for kind in _all_kinds() if issubclass(kind, Reaction)]
    return [reaction for reaction in _candidates(kinds, tap) if not reaction.refusal(tap.world)]


@cache
def _all_kinds() -> list[type[Action]]:
    return records_in("tischrunde.rulesets.alpha.rules", Action)


def _candidates(kinds: list[type[Action]], tap: Tap) -> Iterator[Action]:
    for kind in sorted(kinds, key=lambda kind: kind.rank_for(tap)):
        yield from kind.candidates(tap)


def _furthest_from_enemies(tap: Tap) -> Hex:
    world, own, others = tap.world, tap.figure, enemies(tap.world, tap.figure)
    reach = walker(world, own).reach(allowance(world, own))
    return max(reach, key=lambda at: min((distance(at, e.hex) for e in others), default=0))
