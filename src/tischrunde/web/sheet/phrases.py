"""Short ways of putting values in a line."""

from tischrunde.rulebook import Ware
from tischrunde.wording import Joined, Money, Wordable


def dotted(*parts: Wordable | None) -> Joined:
    return Joined(parts, "\u00a0· ")


def labelled(label: Wordable, value: Wordable) -> Joined:
    return Joined((label, value), "\u00a0")


def counted(name: Wordable, count: int) -> Wordable:
    return name if count == 1 else Joined((count, name), " × ")


def price(ware: Ware) -> Wordable:
    return "∞" if ware.price is None else Money(ware.price)


def lines(typed: str) -> tuple[str, ...]:
    """Those with something in them."""
    return tuple(filter(None, map(str.strip, typed.splitlines())))
