"""What wares weigh. Each rule set says when that is a load."""

from decimal import Decimal

from tischrunde.engine import Figure
from tischrunde.i18n import Kilograms
from tischrunde.rulebook import BaseTables, Ware
from tischrunde.tabletop.inventory.light import items_with_begun_lights
from tischrunde.tabletop.inventory.trade import bundle_of


def weight_of(ware: Ware, pieces: int = 1) -> Decimal:
    """In kilograms. A row gives the weight of a bundle, and without one it weighs nothing."""
    return (ware.weight_kg or Decimal(0)) * pieces / bundle_of(ware)


def weight_carried(tables: BaseTables, figure: Figure) -> Decimal:
    """The weight of all its wares, to the gram."""
    pieces = items_with_begun_lights(tables, figure).items()
    return round(Decimal(sum(weight_of(tables.wares[key], count) for key, count in pieces)), 3)


def weight_text(weight: Decimal | None) -> Kilograms | None:
    return Kilograms(weight) if weight else None
