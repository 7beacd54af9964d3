"""Each figure's status texts, translated once for both the party list and the tokens."""

from dataclasses import dataclass, replace

from tischrunde.engine import PARTY, Card, Figure, FigureId
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.figures.absence import sits_out
from tischrunde.web.kit import Memo
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class FigureStatus:
    card: Card
    health: str
    doing: str
    summary: str


def card_of(session: PageSession, figure: Figure) -> Card:
    card = session.ruleset.card(session.view, figure.id)
    if figure.unaware and not card.state:
        card = replace(card, doing=Joined((_("unaware"), card.doing), " · "))
    away = sits_out(session.view, figure) and not card.state
    return replace(card, doing=_("sits out"), state="out") if away else card


class FigureStatuses:
    """The current statuses. Create it before its readers, so that it is updated first."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._cache = Memo(self._localize)
        self.by_figure: dict[FigureId, FigureStatus] = {}
        """Everyone in the scene, and the party wherever it is."""
        session.watch(self._refresh)

    def _refresh(self) -> None:
        view = self._session.view
        here = (f for f in view.figures.values() if f.scene == view.shown or f.side == PARTY)
        self.by_figure = self._cache({figure.id: card_of(self._session, figure) for figure in here})

    def _localize(self, card: Card) -> FigureStatus:
        say = self._session.say
        return FigureStatus(card, say(card.health), say(card.doing or ""), say(card.summary))
