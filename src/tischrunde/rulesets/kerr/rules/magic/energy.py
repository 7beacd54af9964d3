"""Gathered energy lasts only while the mage does nothing else. § none: our ruling"""

from tischrunde.engine import Command, FigureEvent, FigureId, Game, Line, Reader, evolve
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World


class EnergyLost(FigureEvent[World, Figure], kind="energy-lost"):
    faded: bool = False
    """Whether it faded unused, instead of being released."""

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, charges=0, gatherings=0)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if not self.faded:
            return None
        return Line(title=_("The energy of {name} fades", name=reader.name(self.figure)))


async def let_fade(game: Game[World], figure: FigureId) -> None:
    if game.world.figures[figure].charges:
        await EnergyLost(figure, faded=True)


class LetFade(Command[World], kind="let-fade"):
    """Takes the energy from a mage who has gone down, however that came about."""

    sender = "rules"
    figure: FigureId

    async def run(self, game: Game[World]) -> None:
        await let_fade(game, self.figure)
