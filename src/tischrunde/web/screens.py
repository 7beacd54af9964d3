"""The screens that differ by rule set. This is the only way from shared pages to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol

from tischrunde.engine import FigureId, Offer
from tischrunde.tabletop.bestiary import AddStranger
from tischrunde.tabletop.brawling import Brawl
from tischrunde.tabletop.harming import Harm
from tischrunde.tabletop.time import PassTime
from tischrunde.tabletop.trade import Buy
from tischrunde.web.questions import Question
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool
from tischrunde.wording import Wordable


@dataclass(frozen=True)
class WareFacts:
    """What a ware does for one figure."""

    numbers: Wordable | None = None
    warning: Wordable | None = None
    use: Wordable | None = None
    """How the figure has it in use, such as "worn"."""
    fields: tuple[str, ...] = ()
    """The row's fields behind the numbers, which get a mark if they are not the text's."""
    hindrance: Wordable | None = None
    """A warning of two or three words that depends on what else the figure holds."""
    numbers_vary: bool = False
    """The numbers depend on what the figure wears, so their row keeps room for two lines."""


class Life(Protocol):
    """What the shop, the belongings and the clock need from a rule set."""

    @property
    def shelves(self) -> Mapping[str, Wordable]:
        """A title for each table of wares, in the shop's order."""

    @property
    def buy(self) -> type[Buy[Any]]: ...

    @property
    def pass_time(self) -> type[PassTime[Any]]: ...

    @property
    def rest_rulings(self) -> Sequence[str]:
        """The paths of the values that say what rest does."""

    @property
    def pack_buttons(self) -> Sequence[tuple[Wordable, Callable[[Sitting, FigureId], None]]]:
        """Further buttons under a figure's belongings: each label, and what it opens."""

    def facts(self, view: Any, figure: FigureId, item: str) -> WareFacts: ...

    def load(self, view: Any, figure: FigureId) -> Wordable | None:
        """How much the figure carries, in a line, if the rules care."""

    def load_warning(self, view: Any, figure: FigureId, item: str, pieces: int) -> Wordable | None:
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

    def builder(self, sitting: Sitting, done: Callable[[], None], figure: FigureId | None) -> None:
        """Make a new character or rework a waiting `figure`. Call `done` once it is sent."""

    def sheet(self, sitting: Sitting, figure_id: FigureId) -> None: ...

    def add_creatures(self, sitting: Sitting) -> None: ...

    def proposals(self, sitting: Sitting) -> Sequence[Question]:
        """What players have proposed under these rules, and the game master has yet to decide."""


def screens_for(ruleset_id: str) -> Screens:
    screens: Screens = import_module(f"{__package__}.{ruleset_id}.screens").SCREENS
    return screens
