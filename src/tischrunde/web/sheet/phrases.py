"""Small formatters for a line of values."""

from tischrunde.i18n import Joined, Localizable, Money
from tischrunde.rulebook import Ware


def dotted(*parts: Localizable | None) -> Joined:
    return Joined(parts, "\u00a0· ")


def labelled(label: Localizable, value: Localizable) -> Joined:
    return Joined((label, value), "\u00a0")


def counted(name: Localizable, count: int) -> Localizable:
    return name if count == 1 else Joined((count, name), " × ")


def price(ware: Ware) -> Localizable:
    return "∞" if ware.price is None else Money(ware.price)


def lines(typed: str) -> tuple[str, ...]:
    """The lines of a text that are not blank, stripped."""
    return tuple(filter(None, map(str.strip, typed.splitlines())))
