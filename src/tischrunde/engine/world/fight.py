"""A fight in progress, and what waits for its turn."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Self

from tischrunde.dice import Throw
from tischrunde.engine.figure import FigureId, SideId
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal


@dataclass(frozen=True)
class KeptThrow:
    """A throw that a correction has postponed. It is used when the same roll comes again."""

    turn: int
    purpose: str
    throw: Throw


@dataclass(frozen=True)
class ProposedDeed:
    """What a player would like to do in this turn of a fight, and the move before it."""

    words: str
    turn: int
    path: tuple[Hex, ...] = ()
    facing: int | None = None
    overruled: bool = False
    """Whether the game master has already allowed that move against the rules."""


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight in progress. Turn order and phases are the rule set's."""

    turn: int = 1

    @property
    def moment(self) -> str:
        """A key for the present step of the fight. A move chosen at another moment is stale."""
        return str(self.turn)

    def restricted_to(self, figures: Container[FigureId]) -> Self:
        """The fight with only these figures in it. Subclasses list what they keep."""
        return type(self)(turn=self.turn)

    def restricted_to_sides(self, sides: Container[SideId]) -> Self:
        """The fight with only these sides in it."""
        return self

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        """The fight without the keys of unknown rows, as in `Figure.disguised`."""
        return self

    def without(self, figure: FigureId, others: Container[FigureId]) -> Self:
        """Without a figure that may come back: its plans are dropped, what it used stays used."""
        return self.restricted_to(others)


def no_fight() -> Refusal:
    return Refusal("no-fight", "There is no fight going on.")
