"""One exact KERR duel against icepool.

Icepool is at its best without fumbles, where its chain has only the two strengths for a state.
So both solve a duel with claws that do a sword's damage. Our time with real swords is given too.
"""

from functools import cache

import icepool

from benchmarks.timing import seconds_each
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.lab.exact.duel import duel
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.rulesets.kerr.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.ruleset import RULES

FIRST = {"st": 12, "dx": 12, "protection": 2}
SECOND = {"st": 14, "dx": 10, "protection": 3}


def _clawed(st: int, dx: int, protection: int) -> Figure:
    name = Name("Klauen", "Claws")
    claws = NaturalAttack(name, Dice.of(1, 12))
    return Figure(
        name=name,
        health=st,
        max_health=st,
        dx=dx,
        natural_protection=protection,
        natural_attack=claws,
    )


def _loss(own: dict[str, int], other: dict[str, int]) -> icepool.Die:
    def lost(check: int, damage: int) -> int:
        factor = {3: 3, 4: 2}.get(check, check <= max(5, min(15, own["dx"])))
        return min(other["st"], max(0, damage * factor - other["protection"]))

    return icepool.map(lost, 3 @ icepool.d6, icepool.d12).simplify()


def _by_icepool() -> float:
    """A die for the winner at each pair of strengths. Turns without a wound are rerolled.

    This is far quicker than handing icepool the whole chain with `repeat="inf"`.
    """
    to_a, to_b = _loss(SECOND, FIRST), _loss(FIRST, SECOND)

    @cache
    def first_wins(a: int, b: int) -> icepool.Die:
        def after(lost_a: int, lost_b: int) -> object:
            if lost_a >= a or lost_b >= b:
                return icepool.coin(1, 2) if lost_a >= a and lost_b >= b else lost_b >= b
            return first_wins(a - lost_a, b - lost_b) if lost_a or lost_b else icepool.Reroll

        return icepool.map(after, to_a.clip(0, a), to_b.clip(0, b)).simplify()

    return float(first_wins(FIRST["st"], SECOND["st"]).probability(True))


def measure() -> list[tuple[str, str, str, bool]]:
    tables, clawed = RULES.load_tables(), (_clawed(**FIRST), _clawed(**SECOND))
    armed = [equipped(tables, evolve(one, weapon="sword", skills=("sword",))) for one in clawed]
    assert abs(duel(RULES, tables, *clawed).wins[0] - _by_icepool()) < 1e-12
    own = seconds_each(lambda: duel(RULES, tables, *clawed), 50)
    fumbling = seconds_each(lambda: duel(RULES, tables, *armed), 50)
    peer = seconds_each(_by_icepool)
    measured = (
        f"{own * 1000:.2f} ms, {peer / own:.0f} × icepool ({peer * 1000:.0f} ms), both without "
        f"fumbles. With them we take {fumbling * 1000:.2f} ms"
    )
    return [("One exact KERR duel", measured, "50 × icepool", peer / own >= 50)]
