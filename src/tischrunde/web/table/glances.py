"""What the party list and the tokens say of each figure, worded once for both."""

from dataclasses import dataclass, replace

from tischrunde.engine import PARTY, Card, Figure, FigureId
from tischrunde.tabletop.absence import sits_out
from tischrunde.web.kit import Memo
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _


@dataclass(frozen=True)
class Glance:
    card: Card
    health: str
    doing: str
    summary: str


def card_of(sitting: Sitting, figure: Figure) -> Card:
    card = sitting.ruleset.card(sitting.view, figure.id)
    away = sits_out(sitting.view, figure) and not card.state
    return replace(card, doing=_("sits out"), state="out") if away else card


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
        view = self._sitting.view
        here = (f for f in view.figures.values() if f.scene == view.shown or f.side == PARTY)
        self.by_figure = self._worded(
            {figure.id: card_of(self._sitting, figure) for figure in here}
        )

    def _word(self, card: Card) -> Glance:
        say = self._sitting.say
        return Glance(card, say(card.health), say(card.doing or ""), say(card.summary))
