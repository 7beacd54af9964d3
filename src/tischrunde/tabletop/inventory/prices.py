"""What the general shop and merchants ask and pay.

Nobody pays more for something than its list price, or than they ask for it themselves. So no
round of buying and selling makes money.
"""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Decimal

from tischrunde.engine import Stall, Thing
from tischrunde.rulebook import BaseTables, Ware
from tischrunde.rulebook.tables.goods import TradeRulings
from tischrunde.tabletop.inventory.amounts import SMALLEST_COIN

Article = Ware | Thing
"""Anything that is traded."""


def key_of(article: Article) -> str:
    """Its key in a merchant's stock."""
    return article.id if isinstance(article, Thing) else article.key


def list_price(article: Article) -> Decimal | None:
    return article.worth if isinstance(article, Thing) else article.price


def resale_percent(tables: BaseTables) -> int:
    rulings = dict(tables)["rulings"]
    assert isinstance(rulings, TradeRulings)
    return rulings.resale_percent


def rounded_up(amount: Decimal) -> Decimal:
    return amount.quantize(SMALLEST_COIN, ROUND_UP)


def rounded_down(amount: Decimal) -> Decimal:
    return amount.quantize(SMALLEST_COIN, ROUND_DOWN)


@dataclass(frozen=True)
class Prices:
    """The prices of one bundle at a stall, or without one in the general shop."""

    tables: BaseTables
    stall: Stall | None = None

    def for_sale(self, article: Article) -> bool:
        """Merchants also sell what the players have to find, and the general shop never does."""
        if isinstance(article, Ware) and (article.retired if self.stall else not article.on_offer):
            return False
        return self.asked(article) is not None

    def asked(self, article: Article) -> Decimal | None:
        """What a customer pays."""
        entry = self.stall.stock.get(key_of(article)) if self.stall else None
        return self._asked(article, entry.price if entry else None)

    def offered(self, article: Article) -> Decimal | None:
        """What a customer gets. It gives away nothing of what is under the counter."""
        if (listed := list_price(article)) is None:
            return None
        entry = self.stall.stock.get(key_of(article)) if self.stall else None
        asked = self._asked(article, entry.price if entry and entry.on_show else None)
        assert asked is not None
        usual = listed * resale_percent(self.tables) * (100 + self._discount) / 100**2
        return rounded_down(min(usual, listed, asked))

    @property
    def _discount(self) -> int:
        return self.stall.discount if self.stall else 0

    def _asked(self, article: Article, own: Decimal | None) -> Decimal | None:
        listed = list_price(article)
        if self.stall is None:
            return listed
        if own is None and listed is not None:
            own = listed * self.stall.percent / 100
        return None if own is None else rounded_up(own * (100 - self._discount) / 100)
