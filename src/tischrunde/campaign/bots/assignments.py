"""Which figures the game master has handed to bots, and how fast they play."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from tischrunde.engine import Figure, FigureId, RuleSet, SideId
from tischrunde.engine.bots import Bot, Temper
from tischrunde.engine.bots.morale import Morale


class Tempo(StrEnum):
    SLOW = "slow"
    STEADY = "steady"
    FAST = "fast"

    @property
    def seconds(self) -> float:
        """The pause between two moves of bots."""
        return {Tempo.SLOW: 3.0, Tempo.STEADY: 1.2, Tempo.FAST: 0.2}[self]


@dataclass(frozen=True)
class BotAssignments:
    sides: Mapping[SideId, Temper] = field(default_factory=dict)
    """A side's bot plays all on it whom no player has taken, later arrivals too."""
    figures: Mapping[FigureId, Temper | None] = field(default_factory=dict)
    """Single figures, which outrank their side. `None` keeps a figure from its side's bot."""
    tempo: Tempo = Tempo.STEADY
    paused: bool = False
    morale: Mapping[SideId, Morale] = field(default_factory=dict)
    """For a side that is not listed, morale is off."""
    fearless: tuple[FigureId, ...] = ()
    """Figures that fight to the end, whatever their side's morale."""

    @property
    def is_empty(self) -> bool:
        return not self.sides and not any(self.figures.values())

    def temper(self, figure: Figure, *, taken: bool) -> Temper | None:
        """The temper of the figure's bot, if it has one. `taken` means that a player has it."""
        for key in (figure.id, figure.master):
            if key and key in self.figures:
                return self.figures[key]
        return None if taken else self.sides.get(figure.side)

    def morale_of(self, side: SideId) -> Morale:
        return self.morale.get(side, Morale.OFF)

    def bot(self, ruleset: RuleSet[Any], side: SideId, temper: Temper) -> Bot[Any]:
        return ruleset.bot_with_morale(temper, self.morale_of(side), self.fearless)

    @property
    def referenced_ids(self) -> set[str]:
        return {*self.sides, *self.figures, *self.morale, *self.fearless}

    def forgetting(self, ids: Collection[str]) -> Self:
        """A copy that says nothing of these figures and sides."""
        return replace(
            self,
            sides={side: temper for side, temper in self.sides.items() if side not in ids},
            figures=self.without(*ids),
            morale={side: morale for side, morale in self.morale.items() if side not in ids},
            fearless=tuple(figure for figure in self.fearless if figure not in ids),
        )

    def without(self, *figures: FigureId) -> dict[FigureId, Temper | None]:
        return {key: temper for key, temper in self.figures.items() if key not in figures}
