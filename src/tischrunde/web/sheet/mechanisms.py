"""A sheet's entries for a figure's conditions, traits and manoeuvres."""

from collections.abc import Iterator

from tischrunde.engine import Figure
from tischrunde.i18n import Joined, Signed, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.figures.conditions import time_left
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of
from tischrunde.tabletop.mechanisms.traits import lasting_traits
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.sections import Entry, Section


def condition_entries(tables: BaseTables, figure: Figure, *, rolls: bool) -> Iterator[Entry]:
    """With `rolls`, a modifier begins with the attribute that it bears on."""
    for condition in figure.conditions:
        row = mechanisms_of(tables).condition_named(condition.name)
        on = condition.applies_to.upper() if rolls else None
        yield Entry(
            condition.name,
            Joined((on, Signed(condition.modifier)), "\u00a0") if condition.modifier else "",
            dotted(
                None if condition.active else _("switched off"),
                time_left(tables, condition),
                row.in_words(tables) if row else None,
            ),
        )


def own_rules(tables: BaseTables, figure: Figure) -> list[Section]:
    """What the figure's traits do, and the manoeuvres that it can try."""
    traits, manoeuvres = lasting_traits(tables, figure), manoeuvres_of(tables, figure)
    return [
        Section(_("Traits"), tuple(Entry(row, "", row.in_words(tables)) for row in traits)),
        Section(_("Manoeuvres"), tuple(Entry(r, "", r.in_words(tables)) for r in manoeuvres)),
    ]
