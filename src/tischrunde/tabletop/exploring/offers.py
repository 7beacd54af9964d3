"""The buttons for searching and following, which a figure has between fights."""

from typing import Any

from tischrunde.engine import PARTY, Aim, Figure, FigureId, Offer, World, evolve
from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import _, in_context
from tischrunde.tabletop.exploring.following import Follow
from tischrunde.tabletop.exploring.incidents import found_traps
from tischrunde.tabletop.exploring.searching import Search
from tischrunde.tabletop.objects.handling import Handling


def with_exploring(
    offers: list[Offer], view: World, figure_id: FigureId, aim: Aim, search: type[Search[Any]]
) -> list[Offer]:
    """A rule set's offers, with those for exploring. A tap on a friend proposes to follow."""
    view, figure = view.around(figure_id), view.figure(figure_id)
    if found := found_traps(view, figure):
        warning = _("The way leads over a trap.")
        offers = [o if found.isdisjoint(o.path) else o.with_warning(warning) for o in offers]
    if view.fight or figure.veiled or figure not in view.standing.values():
        return offers
    if aim.at and (other := view.standing.get(aim.at)) and (not offers or offers[0].refusal):
        follow = Follow(figure.id, other.id).offer(view)
        return offers if follow.refusal else [follow]
    if aim != Aim():
        return offers
    stop = [Follow(figure.id).offer(view)] if view.leader_of(figure) else []
    if figure.side != PARTY or not is_for_exploring(view.scene):
        return [*stop, *offers]
    look = search(figure.id)
    searching = evolve(look.words(view), refusal=look.refusal(view))
    doors = [offer for offer in offers if isinstance(offer.command, Handling)]
    rest = (offer for offer in offers if offer not in doors)
    return [*doors, *(stop or _leaders(view, figure)), searching, *rest]


def _leaders(view: World, figure: Figure) -> list[Offer]:
    """Whom it could follow. Once some follow a leader, that one is a single tap away."""
    party = [f for f in view.standing.values() if f.side == PARTY and f is not figure]
    free = [f for f in party if not (f.creature or view.leader_of(f))]
    leading = [f for f in free if view.followers_of(f)]
    offers = (Follow(figure.id, leader.id).offer(view) for leader in leading or free)
    return [evolve(offer, group=in_context("action", "Follow")) for offer in offers]
