"""Everyday goods, which every rule set sells, burns and eats in the same way."""

from typing import Annotated

from pydantic import Field

from tischrunde.rulebook.rows import Model, RefersTo, Spelled, Ware


class Good(Ware):
    bundle: Annotated[int, Field(ge=1, le=999), Spelled("Stückzahl", "Bündel")] = 1
    """How many pieces the price buys."""
    burns: Annotated[int, Field(ge=0, le=1_000_000), Spelled("Brenndauer")] = 0
    """The minutes of light that one piece gives."""
    burns_in: Annotated[str | None, RefersTo("goods"), Spelled("brennt in")] = None
    """What it takes to burn it, such as a lamp."""
    food: Annotated[bool, Spelled("Nahrung", "Proviant")] = False
    """One piece feeds one character for a day."""


class TradeRulings(Model):
    """Part of every rule set's `rulings`."""

    resale_percent: Annotated[int, Field(ge=0, le=100), Spelled("Verkaufserlös in Prozent")]
