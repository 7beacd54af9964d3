"""Lines of fire in a player's view, over ground that the party has not seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from tischrunde.board import Board
from tischrunde.engine.copying import evolve
from tischrunde.engine.figure import PARTY, Figure
from tischrunde.engine.scene import Scene
from tischrunde.hexes import Hex, lines

Lines = tuple[tuple[Hex, ...], ...]


@dataclass(frozen=True)
class SightedBoard(Board):
    """A board as the players know it, which by itself would misjudge some lines. Never stored."""

    sighted: frozenset[tuple[Hex, Hex, Lines]] = frozenset()
    """The true `open_lines` from one of the party to a figure in view, where they leave sight."""

    __hash__ = Board.__hash__

    def open_lines(self, a: Hex, b: Hex) -> Lines:
        true = next((found for eye, at, found in self.sighted if (eye, at) == (a, b)), None)
        return super().open_lines(a, b) if true is None else true


def with_lines_of_sight(known: Scene, real: Scene, in_view: Iterable[Figure]) -> Scene:
    """The explored scene, in which each of the party can tell whom it has a clear line to.

    Unknown ground bars a line, and a remembered door may have moved. But one sees a torch across
    a dark hall, or a creature past a corner, without seeing each hex on the way.
    """
    if known.seen is None:
        return known
    standing = [(figure.side, figure.hex) for figure in in_view if figure.at and figure.up]
    eyes = [at for side, at in standing if side == PARTY]
    board, now = known.map, known.seen.now.clear
    sighted = frozenset(
        (eye, at, real.map.open_lines(eye, at))
        for eye, (_side, at) in product(eyes, standing)
        if not all(map(now.issuperset, lines(eye, at)))
    )
    if not sighted:
        return known
    return evolve(known, board=SightedBoard(board.rows, board.walls, board.doors, sighted))
