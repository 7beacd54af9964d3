"""A bot."""

from dataclasses import dataclass
from typing import Any

from tischrunde.engine import Choice, Command, FigureId
from tischrunde.engine.bots import Temper
from tischrunde.rulesets.kerr.proposals import Adviser
from tischrunde.rulesets.kerr.turn import NextTurn
from tischrunde.rulesets.kerr.world import World


@dataclass(frozen=True)
class KerrBot:
    temper: Temper

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        return NextTurn() if view.fighting.phase == "retreats" else Adviser(view, figure).proposal()

    def choose(self, view: World, choice: Choice[Any]) -> str:
        return choice.options[0]
