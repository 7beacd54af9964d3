"""What a rule set supplies, so that nothing else has to ask which one is in play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any, Protocol

from tischrunde.engine.bots import Bot, Temper
from tischrunde.engine.display import Aim, Card, Offer, Status
from tischrunde.engine.figure import Figure, FigureId
from tischrunde.engine.records import Command, Event
from tischrunde.engine.world import Viewer, W
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, Localizable, Name
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book.contents import Book


class RuleSet(Protocol[W]):
    """Its commands and events are the named records in its package and in `tabletop`."""

    id: str
    package: str
    name: Name
    world_type: type[W]

    @property
    def figure_type(self) -> type[Figure]: ...

    @property
    def tables_type(self) -> type[BaseTables]: ...

    def load_tables(self, house_rules: Path | None = None) -> BaseTables: ...

    def book(self) -> Book:
        """The rules in our own words, and our rulings as questions."""

    def read_character(self, document: Mapping[str, Any], tables: Any, source: str) -> Figure: ...

    def creature(self, tables: Any, name: str) -> Figure:
        """A figure from the bestiary, by any of its names."""

    def template(self, tables: Any, figure: Any) -> Figure:
        """What these tables alone make of the values that the figure holds a copy of."""

    def update_figures(self, figures: tuple[FigureId, ...]) -> Command[Any]:
        """Gives them the present tables' values, and keeps their own."""

    def read_figures(
        self, document: Mapping[str, Any], tables: Any, source: str
    ) -> Sequence[tuple[Figure, bytes | None]]:
        """A file's character and then its companions, each with its picture."""

    def write_character(
        self,
        figure: Any,
        tables: Any,
        companions: Sequence[Any] = (),
        pictures: Mapping[str, bytes] | None = None,
    ) -> str:
        """`pictures` are by their ids."""

    def left_out_of_file(self, figure: Any) -> Sequence[Localizable]:
        """What the figure has and no character file holds, apart from its place at this table."""

    def sheet_data(self, tables: Any, figure: Any, language: Language) -> dict[str, Any]:
        """The derived values under their JSON keys."""

    def sheet_rows(self, tables: Any, figure: Any) -> Sequence[tuple[Localizable, Localizable]]: ...

    def skirmish(self, tables: Any) -> tuple[Name, Sequence[Event[Any]]]:
        """The name and the opening events of a campaign that is one click from a fight."""

    def due(self, world: W, occupied: Set[str]) -> Command[Any] | None:
        """What the rules do next without being asked, such as ending a phase."""

    def start_fight(self) -> Command[Any]: ...

    def bot(self, temper: Temper) -> Bot[W]: ...

    def status(self, view: W) -> Status | None: ...

    def to_act(self, view: W) -> Sequence[FigureId]:
        """The figures whose move the table is waiting for."""

    def card(self, view: W, figure: FigureId) -> Card: ...

    def reach(self, view: W, figure: FigureId) -> Mapping[Hex, tuple[Hex, bool]]:
        """Where the figure can go now: the hex before each, and whether it could still attack."""

    def offers(self, view: W, figure: FigureId, aim: Aim) -> Sequence[Offer]:
        """What the figure can do now, the table's proposal first."""

    def table_offers(self, view: W, viewer: Viewer) -> Sequence[Offer]:
        """What moves the whole fight on: starting it, the next turn, "all attack"."""

    def quick_rolls(self, view: W, figure: FigureId) -> Sequence[Offer]:
        """The few rolls that are always one tap away."""
