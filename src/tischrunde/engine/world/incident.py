"""What a figure has run into or tried while exploring, until the game master decides on it."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from tischrunde.board import ObjectId
from tischrunde.dice import Grade, SaveGrade
from tischrunde.engine.figure import FigureId, SceneId
from tischrunde.hexes import Hex


@dataclass(frozen=True)
class Incident:
    kind: Literal["trap", "exit", "search"]
    figure: FigureId
    object: ObjectId | None = None
    """The trap that it touched, or the exit that it wants to take."""
    place: tuple[SceneId, Hex] | None = None
    """Where it searched."""
    grade: Grade | SaveGrade | None = None
    """How its search came out."""

    def as_known(self) -> Self | None:
        """What the figure's player knows: nothing of a trap, and of a search only that it waits."""
        return None if self.kind == "trap" else replace(self, grade=None)
