"""Collects the candidates of all actions for a tap, in order of rank. § none: table tool"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal

from tischrunde.engine.discovery import records_in
from tischrunde.hexes import Hex, distance
from tischrunde.rulesets.alpha.rules.combat.actions import UNRANKED, Action, Reaction, Tap
from tischrunde.rulesets.alpha.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.alpha.rules.combat.phases import allowance, is_leaving, walker
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.tabletop.map.walking import enemies

Situation = Literal["declare", "approach", "walk", "mount", "casting", "melee", "react"]


def proposal(tap: Tap) -> Action:
    """The first possible action that may be proposed. Later ones are not worked out."""
    return next(a for a in turn_actions(tap) if _may_be_proposed(a) and not a.refusal(tap.world))


def _may_be_proposed(action: Action) -> bool:
    return action.rank != UNRANKED and not isinstance(action, DoManoeuvre)


def turn_actions(tap: Tap) -> Iterator[Action]:
    """The candidates for the figure's turn. Leaving the melee counts as a tap far from enemies."""
    fight = tap.world.fighting
    if fight.phase is Phase.DECLARE:
        yield from _candidates(tap, "declare")
    elif fight.phase is Phase.MELEE:
        if tap.target is None and tap.figure.id in fight.casting:
            yield from _candidates(tap, "casting")
        yield from _candidates(tap, "melee")
    elif tap.destination:
        mounting = list(_candidates(tap, "mount"))
        yield from mounting or _candidates(tap, "walk")
    else:
        if tap.target is None and is_leaving(tap.world, tap.figure):
            yield from _candidates(replace(tap, destination=_furthest_from_enemies(tap)), "walk")
        yield from _candidates(tap, "approach")


def reactions(tap: Tap) -> list[Action]:
    """The reactions that are possible now, as long as there is an enemy."""
    found = _candidates(tap, "react") if enemies(tap.world, tap.figure) else ()
    return [reaction for reaction in found if not reaction.refusal(tap.world)]


def _candidates(tap: Tap, situation: Situation) -> Iterator[Action]:
    for action in _ranked(situation):
        if tap.world.fighting.phase in action.phases:
            yield from action.candidates(tap)


@cache
def _ranked(situation: Situation) -> list[type[Action]]:
    actions = (
        a for a in records_in("tischrunde.rulesets.alpha.rules", Action) if situation in a.rank
    )
    asked = (a for a in actions if issubclass(a, Reaction) == (situation == "react"))
    return sorted(asked, key=lambda action: action.rank[situation])


def _furthest_from_enemies(tap: Tap) -> Hex:
    world, own, others = tap.world, tap.figure, enemies(tap.world, tap.figure)
    reach = walker(world, own).reach(allowance(world, own))
    return max(reach, key=lambda at: min((distance(at, e.hex) for e in others), default=0))
