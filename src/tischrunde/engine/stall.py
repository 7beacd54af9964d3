"""What a merchant has for sale."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from tischrunde.engine.copying import evolve
from tischrunde.engine.thing import Thing


@dataclass(frozen=True, kw_only=True)
class Stocked:
    """An entry of a merchant's stock. One that is sold out stays, and keeps its price."""

    count: int
    """Pieces, not bundles."""
    thing: Thing | None = None
    """One piece of it, unless the entry is a ware of the rules."""
    price: Decimal | None = None
    """The merchant's own price for a bundle, in place of the list's price times `Stall.percent`."""
    on_show: bool = True

    def displayed(self) -> Self:
        """The entry without what only a thing's buyer learns: its description and true worth."""
        if self.thing is None:
            return self
        worth = self.thing.worth if self.price is None else None
        return evolve(self, thing=evolve(self.thing, description=None, worth=worth))


@dataclass(frozen=True, kw_only=True)
class Stall:
    open: bool = True
    stock: Mapping[str, Stocked] = field(default_factory=dict)
    """By the ware's key or the thing's id."""
    percent: int = 100
    """The price factor: the share of a list price that the merchant asks."""
    discount: int = 0
    """What haggling has won the party, in percent. Below 0 it has lost."""
    purse: Decimal | None = None
    """What the merchant can pay. `None` is any sum, and is all that a player's view says."""

    def with_entry(self, key: str, entry: Stocked) -> Self:
        return evolve(self, stock={**self.stock, key: entry})

    def displayed(self, *, served: bool) -> Self:
        """The stall as its customers see it. It is `served` if the merchant is with them and up."""
        if not (self.open and served):
            return type(self)(open=False)
        on_show = {key: entry.displayed() for key, entry in self.stock.items() if entry.on_show}
        return evolve(self, stock=on_show, purse=None)
