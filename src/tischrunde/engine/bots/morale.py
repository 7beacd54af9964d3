"""When a bot's figure gives up. Neither rule text has morale, so it binds no person."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic

from tischrunde.engine.bots import Bot
from tischrunde.engine.figure import Figure, FigureId, Order
from tischrunde.engine.records import Command
from tischrunde.engine.requests import Choice
from tischrunde.engine.world import W, World
from tischrunde.i18n import Language, Localizable, _, in_context


class Morale(StrEnum):
    """How great a loss makes a figure flee or surrender."""

    OFF = "off"
    """It fights to the end."""
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    def localize(self, language: Language) -> str:
        words = {
            Morale.OFF: in_context("morale", "off"),
            Morale.HIGH: in_context("morale", "high"),
            Morale.MEDIUM: in_context("morale", "medium"),
            Morale.LOW: in_context("morale", "low"),
        }
        return language(words[self])


MORALES: Mapping[Morale, Localizable] = {morale: morale for morale in Morale}
"""Each morale with its label, as a choice."""
BREAKING_LOSS = {
    Morale.HIGH: Fraction(3, 4),
    Morale.MEDIUM: Fraction(1, 2),
    Morale.LOW: Fraction(1, 4),
}
MORALE_EXPLAINED = _(
    "With morale off, a bot fights to the end. With high, medium or low morale it flees or "
    "surrenders once three quarters, half or a quarter of its health or of its side are lost."
)


def gives_up(view: World, figure: Figure, morale: Morale) -> bool:
    """Whether it is hurt too badly, or its side has too many fallen and the enemy no more."""
    if (limit := BREAKING_LOSS.get(morale)) is None:
        return False
    if figure.max_health - figure.health >= limit * figure.max_health:
        return True
    fought = [other for other in view.present_at_fight if not other.unaware]
    lost = _share_lost(other for other in fought if other.side == figure.side)
    return lost >= limit and lost >= _share_lost(view.enemies_among(figure, fought))


def _share_lost(figures: Iterable[Figure]) -> Fraction:
    """Those who gave up do not count, or the first to go would take a small side with it."""
    fallen = [figure.health <= 0 for figure in figures]
    return Fraction(sum(fallen), len(fallen) or 1)


@dataclass(frozen=True)
class BotWithMorale(Generic[W]):
    """Plays as its `fighter` does, until a figure `gives_up`."""

    fighter: Bot[W]
    morale: Morale
    way_out: Callable[[W, FigureId], Command[Any] | None]
    """The rule set's `way_out`."""
    fearless: Collection[FigureId] = ()

    @property
    def orders(self) -> Mapping[str, Order]:
        return self.fighter.orders

    def act(self, view: W, figure: FigureId) -> Command[Any]:
        leaves = figure not in self.fearless and gives_up(view, view.figures[figure], self.morale)
        return (self.way_out(view, figure) if leaves else None) or self.fighter.act(view, figure)

    def choose(self, view: W, choice: Choice[Any]) -> str:
        return self.fighter.choose(view, choice)
