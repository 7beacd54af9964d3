"""Phrases that several commands share in their `petition_text`."""

from tischrunde.engine import Figure, Offer, World
from tischrunde.hexes import direction
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.map.walking import Path, hexes_text

DIRECTIONS = (
    _("to the right"),
    _("down to the right"),
    _("down to the left"),
    _("to the left"),
    _("up to the left"),
    _("up to the right"),
)


def name_or_somebody(view: World, figure: str) -> Localizable:
    """The figure's name, or "somebody" if it is out of the player's sight."""
    return view.figures.get(figure) or _("somebody")


def wearing_text(view: World, figure: Figure, item: str, *, on: bool) -> Localizable:
    ware = view.tables.wares.get(item, item)
    if on:
        return _("{name} wants to put on or take up: {what}", name=figure, what=ware)
    return _("{name} wants to take off or put away: {what}", name=figure, what=ware)


def offer_text(view: World, offer: Offer) -> Localizable:
    """The text of the player's button, and the path that the map showed."""
    figure = view.figure(offer.command.actor or "")
    title = offer.title or Joined((figure, offer.label), ": ")
    return Joined((title, way_text(view, figure, offer.path) if offer.path else None), ". ")


def way_text(view: World, figure: Figure, path: Path) -> Localizable:
    end, far = path[-1], hexes_text(len(path))
    towards = DIRECTIONS[direction(figure.at or path[0], end)]
    others = (f for f in view.on_map if f.id != figure.id)
    beside = Joined(f for f in others if view.board.within_reach(f.hex, end))
    way = _("The way: {far} {towards}", far=far, towards=towards)
    return Joined((way, _("ending beside {names}", names=beside) if beside else None))
