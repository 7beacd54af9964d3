"""Commands in words, for a game master who is asked to allow one."""

from typing import Any

from tischrunde.engine import Command, Figure, Offer, World
from tischrunde.hexes import direction, distance
from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.tabletop.inventory.amounts import counted
from tischrunde.tabletop.inventory.ground import Collect, Drop
from tischrunde.tabletop.inventory.light import Light
from tischrunde.tabletop.inventory.trade import Buy, Sell, bundle_of
from tischrunde.tabletop.inventory.transfers import Give, Loot
from tischrunde.tabletop.map.walking import Path, hexes

DIRECTIONS = (
    _("to the right"),
    _("down to the right"),
    _("down to the left"),
    _("to the left"),
    _("up to the left"),
    _("up to the right"),
)


def describe(view: World, command: Command[Any]) -> Localizable:
    """For the commands that all rule sets share. Any other goes by its kind."""
    name, wares = view.figure(command.actor or ""), view.tables.wares
    match command:
        case Buy(item=item, count=count):
            lot = counted(wares[item], count * bundle_of(wares[item]))
            return _("{name} wants to buy: {what}", name=name, what=lot)
        case Sell(item=item, count=count):
            return _(
                "{name} wants to sell: {what}",
                name=name,
                what=counted(wares.get(item, item), count),
            )
        case Give(target=target, item=item, count=count, money=money):
            gift = Joined(
                (item and counted(wares.get(item, item), count), Money(money) if money else None)
            )
            to = named(view, target)
            return _("{name} wants to give {target}: {what}", name=name, target=to, what=gift)
        case Loot(target=target):
            return _("{name} wants to search {target}", name=name, target=named(view, target))
        case Drop(item=item, count=count):
            return _(
                "{name} wants to drop: {what}",
                name=name,
                what=counted(wares.get(item, item), count),
            )
        case Collect(item=item):
            return _("{name} wants to collect: {what}", name=name, what=wares.get(item, item))
        case Light(item=item):
            return _("{name} wants to light: {what}", name=name, what=wares.get(item, item))
    return Joined((name, command.kind), ": ")


def named(view: World, figure: str) -> Localizable:
    """A player may ask about somebody who is out of sight."""
    return view.figures.get(figure) or _("somebody")


def describe_wearing(view: World, figure: Figure, item: str, *, on: bool) -> Localizable:
    ware = view.tables.wares.get(item, item)
    if on:
        return _("{name} wants to put on or take up: {what}", name=figure, what=ware)
    return _("{name} wants to take off or put away: {what}", name=figure, what=ware)


def describe_offer(view: World, offer: Offer) -> Localizable:
    """In the words of the player's button, with the way that the map showed."""
    figure = view.figure(offer.command.actor or "")
    title = offer.title or Joined((figure, offer.label), ": ")
    return Joined((title, _way(view, figure, offer.path) if offer.path else None), ". ")


def _way(view: World, figure: Figure, path: Path) -> Localizable:
    end, far = path[-1], hexes(len(path))
    towards = DIRECTIONS[direction(figure.at or path[0], end)]
    beside = Joined(f for f in view.on_map if f.id != figure.id and distance(f.hex, end) <= 1)
    way = _("The way: {far} {towards}", far=far, towards=towards)
    return Joined((way, _("ending beside {names}", names=beside) if beside else None))
