"""A form for the game master's changes to a figure."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar, cast

from tischrunde.dice import Dice, parse
from tischrunde.engine import Command, FigureId, evolve
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.rulebook import Row
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

A = TypeVar("A", bound=ArmedFigure)
Fields: TypeAlias = dict[str, Callable[[], Any]]
"""By the name of a figure's field, the function that reads its widget."""


def _dice(typed: str) -> Dice | None:
    dice = parse(typed) if typed else None
    if dice is None or isinstance(dice, Dice):
        return dice
    raise Refusal(
        "not_dice", '“{value}” cannot be read as dice. Write them like "1W6+1".', value=typed
    )


class FigureForm(Form, Generic[A]):
    """A form that begins with a figure's name and side. The rule set adds the other fields."""

    def __init__(self, session: PageSession, figure: A) -> None:
        super().__init__(session, _("Change {name}", name=figure))
        self._figure = figure
        self._first_fields: Fields = {
            "name": self.name_field(_("Name"), figure.name),
            "side": self.one_of(_("On which side?"), session.view.sides, figure.side),
        }

    def name_field(self, label: Localizable, before: Name) -> Callable[[], Name]:
        """A field for a name. One that is left alone keeps both its languages."""
        typed = self.text(label, self._say(before))
        return lambda: before if typed() == self._say(before) else Name(typed(), typed())

    def dice(self, label: Localizable, before: Dice | None) -> Callable[[], Dice | None]:
        shown = self._say(before) if before else ""
        typed = self.text(label, shown)
        return lambda: before if typed() == shown else _dice(typed())

    def row(
        self, label: Localizable, rows: Mapping[str, Row], key: str | None
    ) -> Callable[[], str | None]:
        return self.optional(label, offered(rows, key), key)

    def gear(self, tables: Any) -> Fields:
        """The weapon, armour and shield in use."""
        figure, owned = self._figure, self._figure.items
        weapons = offered(tables.weapons, *owned)
        return {
            "weapon": self.optional(_("Weapon in hand"), weapons, figure.weapon),
            "armour": self.optional(_("Armour"), offered(tables.armour, *owned), figure.armour),
            "shield": self.optional(_("Shield"), offered(tables.shields, *owned), figure.shield),
        }

    def traits(self, tables: Any) -> Fields:
        """The figure's own traits, under rules that have any."""
        own = self._figure.traits
        rows = {k: t for k, t in offered(tables.traits, *own).items() if k in own or not t.everyone}
        return {"traits": self.some_of(_("Traits"), rows, own)} if rows else {}

    def natural_attack(self, before: Any) -> tuple[Callable[[], Name], Callable[[], Dice | None]]:
        """The name and the damage of a rule set's `NaturalAttack`, which may be `None`."""
        name = self.name_field(
            _("Natural attack"), before.name if before else Name("Klauen", "Claws")
        )
        label = _("Its damage (empty for no such attack)")
        return name, self.dice(label, before.damage if before else None)

    def submit_edit(self, fields: Fields, command: Callable[[FigureId, A], Command[Any]]) -> None:
        """Sends the figure as it is by then, since play goes on, with what was changed here."""
        before, fields = self._figure, self._first_fields | fields
        wanted = merge_edits(
            lambda: cast(A, self._session.view.figure(before.id)),
            lambda: evolve(before, **{key: read() for key, read in fields.items()}),
        )
        self.submit(_("Keep the changes"), lambda: command(before.id, wanted()))
