"""Which figures the game master has handed to bots, and how fast they play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tischrunde.engine import Figure, FigureId, SideId
from tischrunde.engine.bots import Temper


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

    @property
    def is_empty(self) -> bool:
        return not self.sides and not any(self.figures.values())

    def temper(self, figure: Figure, *, taken: bool) -> Temper | None:
        """The temper of the figure's bot, if it has one. `taken` means that a player has it."""
        for key in (figure.id, figure.master):
            if key and key in self.figures:
                return self.figures[key]
        return None if taken else self.sides.get(figure.side)

    def without(self, *figures: FigureId) -> dict[FigureId, Temper | None]:
        return {key: temper for key, temper in self.figures.items() if key not in figures}
