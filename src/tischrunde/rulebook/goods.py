"""Everyday goods, which every rule set sells, burns and eats in the same way."""

from typing import Annotated

from pydantic import Field

from tischrunde.rulebook.rows import Spelled, Ware


class Good(Ware):
    bundle: Annotated[int, Field(ge=1, le=999), Spelled("Stückzahl", "Bündel")] = 1
    """How many pieces the price buys."""
