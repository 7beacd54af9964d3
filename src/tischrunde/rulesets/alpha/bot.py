"""A bot."""

from dataclasses import dataclass
from typing import Any

from tischrunde.engine import Choice, Command, FigureId
from tischrunde.engine.bots import Temper
from tischrunde.rulesets.alpha.proposals import Adviser
from tischrunde.rulesets.alpha.world import World


@dataclass(frozen=True)
class AlphaBot:
    temper: Temper

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        return Adviser(view, figure).proposal()

    def choose(self, view: World, choice: Choice[Any]) -> str:
        return choice.options[0]
