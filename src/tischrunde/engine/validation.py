"""Checks on numbers, texts and keys that come in with a command."""

from collections.abc import Container
from decimal import Decimal

from tischrunde.i18n import Refusal

MAX_NAME_LENGTH = 120


def check_range(lowest: int, highest: int, *values: int | Decimal) -> None:
    for value in values:
        if not lowest <= value <= highest:
            raise Refusal(
                "out-of-range",
                "{value} is not possible here. Use a number from {lowest} to {highest}.",
                value=value,
                lowest=lowest,
                highest=highest,
            )


def check_name(*names: str) -> None:
    if not all(0 < len(name.strip()) <= MAX_NAME_LENGTH for name in names):
        raise Refusal("bad-name", "A name has 1 to {most} characters.", most=MAX_NAME_LENGTH)


def check_length(limit: int, text: str) -> None:
    if len(text) > limit:
        raise Refusal(
            "too-long",
            "That has {length} characters, and {most} is the most. Shorten it.",
            length=len(text),
            most=limit,
        )


def check_known(table: Container[str], *keys: str | None) -> None:
    for key in keys:
        if key is not None and key not in table:
            raise Refusal("unknown-key", "“{key}” is not among the choices here.", key=key)
