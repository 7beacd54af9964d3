"""What the party list and the tokens say of each figure, worded once for both."""

from dataclasses import dataclass, replace

from tischrunde.engine import PARTY, Card, Figure, FigureId
from tischrunde.i18n import _
from tischrunde.tabletop.figures.absence import sits_out
from tischrunde.web.kit import Memo
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class Glance:
    card: Card
    health: str
    doing: str
    summary: str


def card_of(session: PageSession, figure: Figure) -> Card:
    card = session.ruleset.card(session.view, figure.id)
    away = sits_out(session.view, figure) and not card.state
    return replace(card, doing=_("sits out"), state="out") if away else card


class Glances:
    """Make it before whatever draws from it, so that it hears of a change first."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._worded = Memo(self._word)
        self.by_figure: dict[FigureId, Glance] = {}
        """Everyone in the scene, and the party wherever it is."""
        session.watch(self._follow)

    def _follow(self) -> None:
        view = self._session.view
        here = (f for f in view.figures.values() if f.scene == view.shown or f.side == PARTY)
        self.by_figure = self._worded(
            {figure.id: card_of(self._session, figure) for figure in here}
        )

    def _word(self, card: Card) -> Glance:
        say = self._session.say
        return Glance(card, say(card.health), say(card.doing or ""), say(card.summary))
