"""The protocol that a rule set fulfils, so that nothing else has to ask which one is in play."""

from collections.abc import Collection, Mapping, Sequence, Set
from pathlib import Path
from typing import Any, Protocol, cast

from tischrunde.engine.bots import Bot, FirstOfferBot, Temper
from tischrunde.engine.bots.morale import BotWithMorale, Morale
from tischrunde.engine.display import Card, Status
from tischrunde.engine.figure import Figure, FigureId
from tischrunde.engine.offers import Aim, Offer
from tischrunde.engine.records import Command, Event
from tischrunde.engine.world import Viewer, W
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, Localizable, Name, Refusal, _
from tischrunde.rulebook import BaseTables, Document, Location, tables_from_file
from tischrunde.rulebook.book.contents import Book, read_book


class RuleSet(Protocol[W]):
    """A rule set. Subclass it to inherit the defaults, which follow the required members."""

    id: str
    name: Name
    package: str
    """Its commands and events are found in `<package>.rules`, its book in `<package>/book`."""
    world_type: type[W]

    @property
    def figure_type(self) -> type[Figure]: ...

    @property
    def tables_type(self) -> type[BaseTables]: ...

    def skirmish(self, tables: Any) -> tuple[Name, Sequence[Event[Any]]]:
        """The name and the opening events of the ready fight on the start page."""

    def start_fight(self) -> Command[Any]: ...

    def due(self, world: W, occupied: Set[str]) -> Command[Any] | None:
        """The command that the rules send by themselves next, such as ending a phase."""

    def to_act(self, view: W) -> Sequence[FigureId]:
        """The figures whose move the table is waiting for."""

    def offers(self, view: W, figure_id: FigureId, aim: Aim) -> Sequence[Offer]:
        """What the figure can do now, the table's proposal first."""

    def table_offers(self, view: W, viewer: Viewer) -> Sequence[Offer]:
        """The offers that move the whole fight on: starting it, the next turn, "all attack"."""

    def status(self, view: W) -> Status | None:
        """Where the fight stands, or `None` outside one."""

    def card(self, view: W, figure_id: FigureId) -> Card:
        """A figure in a few words, for the party list and its token."""

    shared_books: tuple[str, ...] = ()
    """More packages with articles, such as "tischrunde.tabletop" on ground, trade and time."""

    def load_tables(self, house_rules: Path | None = None) -> BaseTables:
        """The built-in tables, with the changes of a house-rules file if one is given."""
        return tables_from_file(self.tables_type, self.id, house_rules)

    def book(self) -> Book:
        """The rules in our own words, and our rulings as questions."""
        return read_book(self.package, *self.shared_books)

    def bot(self, temper: Temper) -> Bot[W]:
        return FirstOfferBot(self.offers)

    def way_out(self, view: W, figure_id: FigureId) -> Command[Any] | None:
        """The next move of a bot's figure that gives up. With `None` it moves as usual."""
        return None

    def bot_with_morale(
        self, temper: Temper, morale: Morale, fearless: Collection[FigureId] = ()
    ) -> Bot[W]:
        bot = self.bot(temper)
        return bot if morale is Morale.OFF else BotWithMorale(bot, morale, self.way_out, fearless)

    def reach(self, view: W, figure_id: FigureId) -> Mapping[Hex, tuple[Hex, bool]]:
        """The hexes to mark as reachable: the hex before each, and whether it can still attack."""
        return {}

    def fight_duration(self, turns: int) -> Localizable:
        """How long a fight took, for a sentence such as "The party wins after 3 turns"."""
        return _("in the first turn") if turns == 1 else _("after {count} turns", count=turns)

    def quick_rolls(self, view: W, figure: FigureId) -> Sequence[Offer]:
        """The few rolls that are always one tap away."""
        return ()

    def sheet_data(self, tables: Any, figure: Any, language: Language) -> dict[str, Any]:
        """A figure's derived values under their JSON keys."""
        return {"rules": self.id, "name": language(figure)}

    def sheet_rows(self, tables: Any, figure: Any) -> Sequence[tuple[Localizable, Localizable]]:
        """A figure's derived values as labels and values."""
        return [(_("Health"), figure.health)]

    def creature(self, tables: Any, name: str) -> Figure:
        """A figure from the bestiary, by any of its names."""
        raise Refusal("no-bestiary", "{rules} has no bestiary.", rules=self.name)

    def template(self, tables: Any, figure: Any) -> Figure:
        """The figure as these tables alone would make it, without its own edits and wounds."""
        return cast(Figure, figure)

    def update_figures(self, figures: tuple[FigureId, ...]) -> Command[Any]:
        """The command that gives figures the present tables' values. It goes with `template`."""
        raise Refusal("no-change", "That would change nothing.")

    def read_character(self, document: Mapping[str, Any], tables: Any, source: str) -> Figure:
        """The character in a character file."""
        return self.read_figures(document, tables, source)[0][0]

    def read_figures(
        self, document: Mapping[str, Any], tables: Any, source: str
    ) -> Sequence[tuple[Figure, bytes | None]]:
        """A file's character and then its companions, each with its picture."""
        raise _no_character_files(self.name)

    def write_character(
        self,
        figure: Any,
        tables: Any,
        companions: Sequence[Any] = (),
        pictures: Mapping[str, bytes] | None = None,
    ) -> str:
        """The text of a character file. `pictures` are by their ids."""
        raise _no_character_files(self.name)

    def values_of(self, figure: Any, tables: Any) -> Document:
        """Any figure, also a creature, under the keys of a character file."""
        return {}

    def with_values(
        self, figure: Any, values: Mapping[str, Any], tables: Any, location: Location
    ) -> Figure:
        """The figure that `values_of` describes once these keys have replaced its own."""
        raise location.refusal(_no_character_files(self.name))

    def left_out_of_file(self, figure: Any) -> Sequence[Localizable]:
        """What the figure has and no character file holds, apart from its place at this table."""
        return ()


def _no_character_files(rules: Name) -> Refusal:
    return Refusal("no-character-files", "{rules} has no character files.", rules=rules)
