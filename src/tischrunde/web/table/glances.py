"""What the party list and the tokens say of each figure, worded once for both."""

from dataclasses import dataclass

from tischrunde.engine import PARTY, Card, FigureId
from tischrunde.web.kit import Memo
from tischrunde.web.sitting import Sitting


@dataclass(frozen=True)
class Glance:
    card: Card
    health: str
    doing: str
    summary: str


class Glances:
    """Make it before whatever draws from it, so that it hears of a change first."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._worded = Memo(self._word)
        self.by_figure: dict[FigureId, Glance] = {}
        """Everyone in the scene, and the party wherever it is."""
        self._follow()
        sitting.on_change(self._follow)

    def _follow(self) -> None:
        view, card = self._sitting.view, self._sitting.ruleset.card
        here = (f for f in view.figures.values() if f.scene == view.shown or f.side == PARTY)
        self.by_figure = self._worded({figure.id: card(view, figure.id) for figure in here})

    def _word(self, card: Card) -> Glance:
        say = self._sitting.say
        return Glance(card, say(card.health), say(card.doing or ""), say(card.summary))
