"""Amounts of wares and money: how they are named, checked and changed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from tischrunde.engine import Figure, Reader, Waivable, World, check_range, evolve
from tischrunde.i18n import Joined, Localizable, Money, Refusal

F = TypeVar("F", bound=Figure)

MAX_AT_ONCE = 9_999
MAX_MONEY = 10**9
SMALLEST_COIN = Decimal("0.00001")
NO_MONEY = Decimal(0)


def count_text(ware: Localizable, count: int) -> Localizable:
    return ware if count == 1 else Joined((count, ware), "\u00a0×\u00a0")


def items_text(reader: Reader, items: Mapping[str, int]) -> Localizable:
    return Joined(count_text(reader.ware(key), count) for key, count in items.items())


def add_items(figure: F, items: Mapping[str, int], money: Decimal = NO_MONEY) -> F:
    for key, count in items.items():
        figure = figure.with_items(key, count)
    return evolve(figure, money=figure.money + money)


def remove_items(figure: F, items: Mapping[str, int]) -> F:
    return add_items(figure, {key: -count for key, count in items.items()})


def check_money(amount: Decimal, least: int = 0) -> None:
    check_range(least, MAX_MONEY, amount)
    if amount != amount.quantize(SMALLEST_COIN):
        raise Refusal("too-fine", "Money has at most five decimal places. Round the amount.")


def check_purse_limit(figure: Figure, money: Decimal) -> None:
    if figure.money + money > MAX_MONEY:
        most = Money(Decimal(MAX_MONEY))
        raise Refusal("purse-full", "A purse holds at most {most}.", most=most)


def check_owned(world: World, figure: Figure, item: str, count: int) -> None:
    check_range(1, MAX_AT_ONCE, count)
    check_enough(figure, world.tables.wares.get(item, item), figure.items.get(item, 0), count)


def check_enough(figure: Figure, what: Localizable, owned: int, count: int) -> None:
    if owned < count:
        raise Refusal(
            "not-owned",
            "{ware}: {name} has {owned}, not {count}.",
            ware=what,
            name=figure,
            owned=owned,
            count=count,
        )


def check_approved(figure: Figure) -> None:
    if not figure.approved:
        raise Waivable("not-approved", "The game master has to approve {name} first.", name=figure)


def check_can_trade(world: World, figure: Figure) -> None:
    """Refuse a figure that is fighting, unapproved or out. The game master may waive it."""
    if world.fight:
        raise Waivable("fighting", "That has to wait until the fight is over.")
    check_approved(figure)
    if not figure.up:
        raise Waivable("out", "{name} is out of action and cannot do that.", name=figure)
