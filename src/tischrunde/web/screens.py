"""The parts of the pages that differ by rule set. Shared pages reach them only from here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from tischrunde.engine import FigureId, Offer
from tischrunde.i18n import Joined, Localizable
from tischrunde.tabletop.checks.calling import CallForCheck
from tischrunde.tabletop.checks.deeds import AllowDeed, ProposeDeed
from tischrunde.tabletop.checks.opposed import OpposedCheck
from tischrunde.tabletop.combat.battlefield import ComeToBlows
from tischrunde.tabletop.combat.brawl import Brawl
from tischrunde.tabletop.exploring.traps import SpringTrap
from tischrunde.tabletop.figures.bestiary import AddStranger
from tischrunde.tabletop.game_master.harm import Harm
from tischrunde.tabletop.inventory.trade import Buy
from tischrunde.tabletop.journeys import Travel
from tischrunde.tabletop.passing_time import PassTime
from tischrunde.web.kit import text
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


class Shop(Protocol):
    """What the shop, the belongings and the clock need from a rule set."""

    @property
    def shelves(self) -> Mapping[str, Localizable]:
        """A title for each table of wares, in the shop's order."""

    @property
    def buy(self) -> type[Buy[Any]]: ...

    @property
    def pass_time(self) -> type[PassTime[Any]]: ...

    @property
    def travel(self) -> type[Travel[Any]]: ...

    @property
    def rest_rulings(self) -> Sequence[str]:
        """The paths of the values that say what rest does."""

    @property
    def things_remark(self) -> Localizable | None:
        """What the rules make of a thing in free text, for whoever writes one down."""

    def facts(self, view: Any, figure: FigureId, item: str) -> WareFacts: ...

    def load(self, view: Any, figure: FigureId) -> Localizable | None:
        """How much the figure carries, in a line, if the rules care."""

    def load_warning(
        self, view: Any, figure: FigureId, item: str, pieces: int
    ) -> Localizable | None:
        """What carrying so many more would cost the figure."""

    def uses(self, view: Any, figure: FigureId, item: str) -> Sequence[Offer]:
        """What the figure can do with a thing of its own, beyond what every rule set allows."""


@dataclass(frozen=True)
class CheckCommands:
    call: type[CallForCheck[Any]]
    opposed: type[OpposedCheck[Any]]
    propose_deed: type[ProposeDeed[Any]]
    allow_deed: type[AllowDeed[Any]]


def plain_sheet(session: PageSession, figure_id: FigureId) -> None:
    """Draw a figure's `sheet_rows`, for a rule set that has no sheet of its own."""

    def refresh() -> None:
        if figure := session.view.figures.get(figure_id):
            rows = session.ruleset.sheet_rows(session.view.tables, figure)
            values.set_text(session.say(Joined((Joined(row, " ") for row in rows), " · ")))

    values = text("", "card")
    session.watch(refresh)


@dataclass(frozen=True, kw_only=True)
class Screens:
    """A rule set's parts of the pages. Where a part is `None`, the pages leave its button out.

    The functions draw into the container that is open, and keep what they drew current.
    """

    sheet: Callable[[PageSession, FigureId], object] = plain_sheet
    builder: Callable[[PageSession, Callable[[], None], FigureId | None], object] | None = None
    """Makes a new character or reworks a waiting one, and calls back once it is sent."""
    bestiary: Callable[[PageSession], object] | None = None
    proposals: Callable[[PageSession], Iterable[Question]] = lambda session: ()
    """What players have proposed under these rules, and the game master has yet to decide."""
    tools: Sequence[Tool] = ()
    shop: Shop | None = None
    checks: CheckCommands | None = None
    harm: type[Harm[Any]] | None = None
    spring_trap: type[SpringTrap[Any]] | None = None
    stranger: type[AddStranger[Any]] | None = None
    brawl: type[Brawl[Any]] | None = None
    come_to_blows: type[ComeToBlows[Any]] | None = None


@runtime_checkable
class HasScreens(Protocol):
    """A rule set with pages of its own. It imports them in this method, when first asked."""

    def screens(self) -> Screens: ...


def screens_of(session: PageSession) -> Screens:
    ruleset = session.ruleset
    return ruleset.screens() if isinstance(ruleset, HasScreens) else Screens()
