"""One exact KERR duel against icepool.

Icepool is at its best without fumbles, where its chain has only the two strengths for a state.
So both solve a duel with claws that do a sword's damage. Our time with real swords is given too.
"""

import icepool

from benchmarks.timing import seconds_each
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.lab.duel import duel
from tischrunde.rulesets.kerr.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.gear import equipped
from tischrunde.rulesets.kerr.ruleset import RULES
from tischrunde.wording import Name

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
    """Both strike at once, and a dead heat is halved afterwards: the fewest cases to go through."""

    def turn(a: int, b: int, to_a: int, to_b: int) -> tuple[int, int]:
        if not (a and b):
            return a, b
        a, b = max(0, a - to_a), max(0, b - to_b)
        return (a, b) if a and b else (min(a, 1), min(b, 1))

    start = icepool.Die([(FIRST["st"], SECOND["st"])])
    end = start.map(turn, _loss(SECOND, FIRST), _loss(FIRST, SECOND), star=True, repeat="inf")
    return float(end.probability((1, 0)) + end.probability((0, 0)) / 2)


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
