"""The exact odds of a stand-up duel, for any rule set.

The two stand face to face and strike with their first weapon every turn. Nobody moves, dodges,
parries or charges.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tischrunde.engine import Figure, RuleSet, evolve
from tischrunde.i18n import Localizable, Refusal
from tischrunde.lab.basis import Ruling, rulings_behind
from tischrunde.lab.exact.mechanisms import LeftOut, left_out
from tischrunde.lab.protocol import Transitions, lab_of
from tischrunde.rulebook import BaseTables

MAX_STATES = 1000
MIN_LISTED_CHANCE = 1e-6
"""The list of turns stops when less than this chance is left."""


@dataclass(frozen=True)
class DuelOdds:
    """The result of a duel. Each pair is (the first fighter's, the second's)."""

    wins: tuple[float, float]
    stalemate: float
    """The chance that neither ever falls."""
    turns: Mapping[int, float]
    """The chance that it ends in each turn, from 1 up."""
    longer: float
    """The chance that it ends after the last of `turns`."""
    mean_turns: float | None
    """The mean length of the duels that end. `None` if none does."""
    remaining: tuple[Mapping[int, float], Mapping[int, float]]
    """The chance to win with so many points left. Each sums to its share of `wins`."""
    attacks: tuple[Localizable, Localizable]
    rulings: tuple[Ruling, ...]
    left_out: tuple[LeftOut, ...] = ()

    def mean_remaining(self, fighter: int) -> float | None:
        """What fighter 0 or 1 has left after a win. `None` if it cannot win."""
        total = sum(points * chance for points, chance in self.remaining[fighter].items())
        return total / self.wins[fighter] if self.wins[fighter] else None

    def turn_by_which(self, share: float) -> int | None:
        """The turn by which this share of all duels is over, if that is among `turns`."""
        for turn, chance in self.turns.items():
            if (share := share - chance) <= 0:
                return turn
        return None


def duel(ruleset: RuleSet[Any], tables: BaseTables, first: Figure, second: Figure) -> DuelOdds:
    """The odds of a duel. Refused if a first weapon is no usable melee weapon."""
    # NumPy is slow to import, and a single attack or a chart does not need it.
    from tischrunde.lab.exact.duel_math import solve_duel

    lab, first, second = lab_of(ruleset), in_the_open(first), in_the_open(second)
    transitions = lab.transitions(tables, first, second), lab.transitions(tables, second, first)
    check_size(transitions[0], second)
    check_size(transitions[1], first)
    solution = solve_duel(transitions, (first.health, second.health))
    turns, longer = {}, 1 - solution.stalemate
    for turn, chance in enumerate(solution.turns.tolist(), start=1):
        if longer < MIN_LISTED_CHANCE:
            break
        turns[turn], longer = chance, longer - chance
    own, other = (
        {len(left) - lost: p for lost, p in reversed(list(enumerate(left.tolist()))) if p}
        for left in solution.left
    )
    return DuelOdds(
        wins=(min(1.0, sum(own.values(), 0.0)), min(1.0, sum(other.values(), 0.0))),
        stalemate=min(1.0, solution.stalemate),
        turns=turns,
        longer=max(0.0, longer),
        mean_turns=solution.mean_turns,
        remaining=(own, other),
        attacks=(lab.explain_blow(tables, first, second), lab.explain_blow(tables, second, first)),
        rulings=rulings_behind(tables, lab.duel_rulings(first, second)),
        left_out=left_out(tables, first, second),
    )


def in_the_open(figure: Figure) -> Figure:
    """In a duel nobody is hidden or taken unawares."""
    return evolve(figure, hidden=False, unaware=False)


def check_size(transitions: Transitions, target: Figure) -> None:
    if target.health > (most := MAX_STATES // len(transitions)):
        raise Refusal(
            "too-tough",
            "{name} has {points} points, and this duel is exact up to {most}. Simulate it instead.",
            name=target,
            points=target.health,
            most=most,
        )
