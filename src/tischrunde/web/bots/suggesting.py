"""A bot's move, as an offer with its preview."""

from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from tischrunde.engine import Aim, FigureId, Offer
from tischrunde.i18n import _
from tischrunde.web.session import PageSession


@runtime_checkable
class Previewable(Protocol):
    def offer(self, world: Any) -> Offer: ...


def suggested_offer(session: PageSession, figure: FigureId) -> Offer:
    ruleset, view, seat = session.ruleset, session.view, session.seat
    command = session.campaign.bots.suggestion(seat.id, figure)
    usual = (*ruleset.offers(view, figure, Aim()), *ruleset.table_offers(view, seat.viewer))
    offer = next((offer for offer in usual if offer.command == command), None)
    if offer is None and isinstance(command, Previewable):
        offer = command.offer(view)
    offer = offer or Offer(label=_("Do as the bot would"), command=command)
    title = _("Suggestion: {move}", move=offer.title or offer.label)
    return replace(offer, title=title, group=None, minor=False)
