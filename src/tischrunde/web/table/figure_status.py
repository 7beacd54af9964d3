"""Each figure's status texts, translated once for the party list and the tokens of all screens."""

from dataclasses import replace

from tischrunde.engine import PARTY, Card, Figure, FigureId
from tischrunde.engine.copying import immutable
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.figures.absence import sits_out
from tischrunde.web.outlook import Outlook


@immutable
class FigureStatus:
    card: Card
    health: str
    doing: str


def statuses(outlook: Outlook) -> dict[FigureId, FigureStatus]:
    """Everyone in the scene, and the party wherever it is. Ask for it with `Outlook.once`."""
    view = outlook.view
    here = (f for f in view.figures.values() if f.scene == view.shown or f.side == PARTY)
    return {figure.id: _status(outlook, figure) for figure in here}


def card_of(outlook: Outlook, figure: Figure) -> Card:
    """The figure's card, also if it is in another scene."""
    return (outlook.once(statuses).get(figure.id) or _status(outlook, figure)).card


def share_of_health(figure: Figure) -> float:
    return min(1.0, max(0.0, figure.health / figure.max_health))


def _status(outlook: Outlook, figure: Figure) -> FigureStatus:
    card = outlook.ruleset.card(outlook.view, figure.id)
    if figure.unaware and not card.state:
        card = replace(card, doing=Joined((_("unaware"), card.doing), " · "))
    if sits_out(outlook.view, figure) and not card.state:
        card = replace(card, doing=_("sits out"), state="out")
    return FigureStatus(card, outlook.say(card.health), outlook.say(card.doing or ""))
