"""All against all: the chance of each of many figures to beat each other one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from tischrunde.engine import Figure
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.duel_math import Array, timelines
from tischrunde.lab.protocol import Lab, Transitions
from tischrunde.rulebook import BaseTables

MAX_FIGHTERS = 6000
MAX_HEALTH = 100
MAX_TIMELINES = 60_000


def too_many_builds() -> Refusal:
    return Refusal(
        "too-many-builds",
        "There are too many different builds to compare. Lower the budget or the points to spend.",
    )


class Tournament:
    """The duels of a field of figures. A `guest` meets everybody but is no part of the field.

    Figures that attack alike, are protected alike and have the same health count as one fighter.
    """

    def __init__(
        self, lab: Lab[Any, Any], tables: BaseTables, field: Sequence[Figure], guest: Figure | None
    ) -> None:
        self._lab, self._tables = lab, tables
        self._attackers: list[Figure] = []
        self._targets: dict[Hashable, Figure] = {}
        styles: dict[Hashable, int] = {}
        fighters: dict[tuple[int, Hashable, int], int] = {}
        numbers: list[int] = []
        self.first_figures: list[int] = []
        """For each fighter, the index of its first figure."""
        for place, figure in enumerate((*field, guest) if guest else field):
            if figure.health > MAX_HEALTH:
                raise Refusal(
                    "too-tough",
                    "Builds are compared up to {most} points, not {points}. Try a single duel.",
                    most=MAX_HEALTH,
                    points=figure.health,
                )
            style = styles.setdefault(lab.attack_key(tables, figure), len(styles))
            if style == len(self._attackers):
                self._attackers.append(figure)
            self._targets.setdefault(defence := lab.defence_key(tables, figure), figure)
            numbers.append(fighters.setdefault((style, defence, figure.health), len(fighters)))
            if numbers[-1] == len(self.first_figures):
                self.first_figures.append(place)
        self._fighters = list(fighters)
        self._healths: dict[Hashable, list[int]] = defaultdict(list)
        for defence, health in dict.fromkeys(fighter[1:] for fighter in fighters):
            self._healths[defence].append(health)
        curves = len(styles) * sum(map(len, self._healths.values()))
        if len(fighters) > MAX_FIGHTERS or curves > MAX_TIMELINES:
            raise too_many_builds()
        self.guest = numbers.pop() if guest else None
        self.fighter_of = numbers
        self.counts: list[int] = np.bincount(numbers, minlength=len(fighters)).tolist()
        self.shares = np.array(self.counts) / len(numbers)
        self.wins: Array = np.full((len(fighters), len(fighters)), np.nan)
        """The row's chance to beat the column, once the row has been played."""

    def play(self, progress: Callable[[int, int], None], cancelled: Callable[[], bool]) -> None:
        # Those who are hurt alike meet the same timelines, so they are played as one block.
        members: dict[tuple[Hashable, int], list[int]] = defaultdict(list)
        for number, (_, defence, health) in enumerate(self._fighters):
            members[defence, health].append(number)
        styles = {block: [self._fighters[n][0] for n in rows] for block, rows in members.items()}
        felling: dict[tuple[Hashable, int], Array] = {}
        sparing: dict[tuple[Hashable, int], Array] = {}
        # A table of timelines takes about as long as twenty blocks.
        done, total = 0, 20 * len(self._targets) + len(members)
        for defence, target in self._targets.items():
            progress(done, total)
            if cancelled():
                return
            transitions = [
                self._lab.transitions(self._tables, own, target) for own in self._attackers
            ]
            fells, spares = timelines(_padded(transitions), self._healths[defence])
            for place, health in enumerate(self._healths[defence]):
                felling[defence, health] = fells[:, place].copy()
                sparing[defence, health] = spares[:, place].copy()
            done += 20
        for own, rows in members.items():
            if cancelled():
                return
            for other, columns in members.items():
                fells, spares = felling[other][styles[own]], sparing[own][styles[other]]
                self.wins[np.ix_(rows, columns)] = _win_chances(fells, spares)
            progress(done := done + 1, total)


def _padded(pairings: list[Transitions]) -> list[Transitions]:
    """Adds stances that are never reached, so that all chains have the same size."""
    stances = max(map(len, pairings))
    return [[*transitions, *[{}] * (stances - len(transitions))] for transitions in pairings]


def _win_chances(fells: Array, spares: Array) -> Array:
    """Each row's chance to beat each column. A timeline's last value holds for all later turns."""
    shared = min(fells.shape[1], spares.shape[1])
    later = np.outer(fells[:, shared:].sum(axis=1), spares[:, -1])
    # Not `@`: on a busy machine its threads wait for each other in each of thousands of calls.
    wins: Array = (np.einsum("at,bt->ab", fells[:, :shared], spares[:, :shared]) + later).clip(0, 1)
    return wins
