"""The screens that differ by rule set. This is the only way from shared pages to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol

from tischrunde.engine import FigureId, Offer
from tischrunde.i18n import Localizable
from tischrunde.tabletop.combat.brawl import Brawl
from tischrunde.tabletop.figures.bestiary import AddStranger
from tischrunde.tabletop.game_master.harm import Harm
from tischrunde.tabletop.inventory.trade import Buy
from tischrunde.tabletop.passing_time import PassTime
from tischrunde.web.questions import Question
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


@dataclass(frozen=True)
class WareFacts:
    """What a ware does for one figure."""

    numbers: Localizable | None = None
    warning: Localizable | None = None
    use: Localizable | None = None
    """How the figure has it in use, such as "worn"."""
    fields: tuple[str, ...] = ()
    """The row's fields behind the numbers, which get a mark if they are not the text's."""
    hindrance: Localizable | None = None
    """A warning of two or three words that depends on what else the figure holds."""
    numbers_vary: bool = False
    """The numbers depend on what the figure wears, so their row keeps room for two lines."""


class Life(Protocol):
    """What the shop, the belongings and the clock need from a rule set."""

    @property
    def shelves(self) -> Mapping[str, Localizable]:
        """A title for each table of wares, in the shop's order."""

    @property
    def buy(self) -> type[Buy[Any]]: ...

    @property
    def pass_time(self) -> type[PassTime[Any]]: ...

    @property
    def rest_rulings(self) -> Sequence[str]:
        """The paths of the values that say what rest does."""

    @property
    def pack_buttons(self) -> Sequence[tuple[Localizable, Callable[[PageSession, FigureId], None]]]:
        """Further buttons under a figure's belongings: each label, and what it opens."""

    def facts(self, view: Any, figure: FigureId, item: str) -> WareFacts: ...

    def load(self, view: Any, figure: FigureId) -> Localizable | None:
        """How much the figure carries, in a line, if the rules care."""

    def load_warning(
        self, view: Any, figure: FigureId, item: str, pieces: int
    ) -> Localizable | None:
        """What carrying so many more would cost the figure."""

    def oddments(self, view: Any, figure: FigureId) -> Sequence[str]:
        """Its things that no table lists."""

    def uses(self, view: Any, figure: FigureId, item: str) -> Sequence[Offer]:
        """What the figure can do with a thing of its own, beyond what every rule set allows."""


class Screens(Protocol):
    """Each draws into the container that is open, and keeps itself current."""

    tools: Sequence[Tool]
    life: Life

    @property
    def harm(self) -> type[Harm[Any]]: ...

    @property
    def stranger(self) -> type[AddStranger[Any]]: ...

    @property
    def brawl(self) -> type[Brawl[Any]]: ...

    def builder(
        self, session: PageSession, done: Callable[[], None], figure: FigureId | None
    ) -> None:
        """Make a new character or rework a waiting `figure`. Call `done` once it is sent."""

    def sheet(self, session: PageSession, figure_id: FigureId) -> None: ...

    def add_creatures(self, session: PageSession) -> None: ...

    def proposals(self, session: PageSession) -> Sequence[Question]:
        """What players have proposed under these rules, and the game master has yet to decide."""


def screens_for(ruleset_id: str) -> Screens:
    screens: Screens = import_module(f"tischrunde.rulesets.{ruleset_id}.web.screens").SCREENS
    return screens
