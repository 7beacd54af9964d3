"""The mathematics of a stand-up duel.

Nobody strikes worse for being wounded, so a duel is a race between two independent chains. In
each, a state is the attacker's stance (armed, picking up, bare-handed) and the damage dealt so
far. Whoever fells the other in an earlier turn wins, and initiative settles a dead heat.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tischrunde.lab.protocol import Transitions

Array: TypeAlias = NDArray[np.float64]

FIRST_CHANCE = 0.5
"""The chance to act first: both sides roll the same die, and ties roll again."""
NEGLIGIBLE = 1e-14
MAX_DOUBLINGS = 50
LISTED_TURNS = 512
PANEL = 8


def turn_matrix(transitions: Transitions, health: int) -> Array:
    """The chances from state to state in one turn. A row's rest to 1 is that of felling."""
    stances = len(transitions)
    # The slot after the last stays 0, and stands for every step backwards.
    by_loss = np.zeros((stances, stances, health + 1))
    for stance, outcomes in enumerate(transitions):
        for (following, loss), chance in outcomes.items():
            if loss < health:
                by_loss[stance, following, loss] = chance
    dealt = np.arange(health)
    steps = np.maximum(dealt - dealt[:, None], -1)
    return by_loss[:, :, steps].transpose(0, 2, 1, 3).reshape(stances * health, -1)


def can_still_hurt(transitions: Transitions, health: int) -> Array:
    """1 for each state from which the target can still be hurt, else 0."""
    able: set[int] = set()
    for _ in transitions:
        able |= {
            stance
            for stance, outcomes in enumerate(transitions)
            if any(p and (loss or to in able) for (to, loss), p in outcomes.items())
        }
    return np.repeat([float(stance in able) for stance in range(len(transitions))], health)


@dataclass(frozen=True)
class DuelSolution:
    left: tuple[Array, Array]
    """For each of the two, the chance to win having lost 0, 1, 2 … points."""
    stalemate: float
    turns: Array
    """The chance that it ends in turn 1, 2, 3 …, for at most `LISTED_TURNS`."""
    mean_turns: float | None


def solve_duel(
    transitions: tuple[Transitions, Transitions], health: tuple[int, int]
) -> DuelSolution:
    """Solves a duel by doubling the number of turns until the remaining chance is negligible."""
    a, b = (turn_matrix(transitions[0], health[1]), turn_matrix(transitions[1], health[0]))
    able_a, able_b = (
        can_still_hurt(transitions[0], health[1]),
        can_still_hurt(transitions[1], health[0]),
    )
    # How often a turn begins in each pair of states.
    visits = np.zeros((len(a), len(b)))
    visits[0, 0] = 1
    power_a, power_b, path_a, path_b, turns = a, b, np.eye(1, len(a)), np.eye(1, len(b)), 1
    for _ in range(MAX_DOUBLINGS):
        visits += power_a.T @ visits @ power_b
        if turns <= LISTED_TURNS:
            path_a = np.concatenate((path_a, path_a @ power_a))
            path_b = np.concatenate((path_b, path_b @ power_b))
        power_a, power_b, turns = power_a @ power_a, power_b @ power_b, turns * 2
        now_a, now_b = power_a[0], power_b[0]
        if now_a @ able_a * now_b.sum() + now_b @ able_b * now_a.sum() < NEGLIGIBLE:
            break
    stalemate = float((now_a @ (1 - able_a)) * (now_b @ (1 - able_b)))
    going_on = (path_a.sum(axis=1) * path_b.sum(axis=1))[: LISTED_TURNS + 1]
    ends = 1 - stalemate
    return DuelSolution(
        left=(
            _wins(_felling_chances(transitions[0], health[1]) @ visits, b, health[0]),
            _wins(visits @ _felling_chances(transitions[1], health[0]), a, health[1]),
        ),
        stalemate=stalemate,
        turns=np.maximum(-np.diff(going_on), 0),
        mean_turns=float(visits.sum() - turns * stalemate) / ends if ends > 1e-9 else None,
    )


def _felling_chances(transitions: Transitions, health: int) -> Array:
    """Each state's chance to fell, summed from the blows so that the impossible is exactly 0."""
    needed = np.zeros((len(transitions), health))
    for stance, outcomes in enumerate(transitions):
        for (_, loss), chance in outcomes.items():
            needed[stance, max(0, health - loss) :] += float(chance)
    return needed.ravel()


def _wins(last_blows: Array, reply: Array, health: int) -> Array:
    by_state = FIRST_CHANCE * last_blows + (1 - FIRST_CHANCE) * last_blows @ reply
    by_loss: Array = by_state.reshape(-1, health).sum(axis=0)
    return by_loss


def timelines(pairings: Sequence[Transitions], healths: Sequence[int]) -> tuple[Array, Array]:
    """Two curves for many chains at once, each against every health, as [pairing, health, turn].

    The first is the chance to fell the target in that turn, and the second the chance not to
    have struck the last blow before the target acts. So `first[a] @ second[b]` is a's chance to
    beat b. Past turn 64 the curves are smooth, and 32 weighted turns stand for each doubling.
    """
    most = max(healths)
    step = np.stack([turn_matrix(transitions, most) for transitions in pairings])
    able = np.stack([can_still_hurt(transitions, most) for transitions in pairings])
    standing = (np.arange(step.shape[1])[:, None] % most < np.array(healths)).astype(float)
    still_standing = step @ standing
    states = [np.broadcast_to(np.eye(1, step.shape[1]), (len(step), 1, step.shape[1]))]
    before, after, weights = [], [], [0.0]
    for doubling in range(MAX_DOUBLINGS):
        for _ in range(4 if doubling else 8):
            panel = _panel_weights(2**doubling)
            weights[-1:] = [weights[-1] + panel[0], *panel[1:]]
            for _ in range(PANEL):
                states.append(states[-1] @ step)
        done = (states[-1][:, 0] * able).sum(axis=1).max() < NEGLIGIBLE
        block = np.concatenate(states if done else states[:-1], axis=1)
        before.append(block @ standing)
        after.append(block @ still_standing)
        if done:
            break
        states, step = states[-1:], step @ step
    start, end = (np.concatenate(part, axis=1).transpose(0, 2, 1) for part in (before, after))
    return (start - end) * weights[: start.shape[2]], (
        1 - FIRST_CHANCE
    ) * start + FIRST_CHANCE * end


@cache
def _panel_weights(stride: int) -> tuple[float, ...]:
    """The weights that sum a polynomial over `PANEL` strides from its values at their ends."""
    # The sum of t**n for t below `length` follows from the sums of the lower powers.
    length, sums = PANEL * stride, list[int]()
    for n in range(PANEL + 1):
        lower = sum(comb(n + 1, k) * sums[k] for k in range(n))
        sums.append((length ** (n + 1) - lower) // (n + 1))
    weights = []
    for node in range(PANEL + 1):
        basis = [Fraction(1)]
        for other in set(range(PANEL + 1)) - {node}:
            pairs = zip([Fraction(0), *basis], [*basis, Fraction(0)], strict=True)
            basis = [
                Fraction(up - other * stride * own, (node - other) * stride) for up, own in pairs
            ]
        weights.append(float(sum(c * total for c, total in zip(basis, sums, strict=True))))
    return tuple(weights)
