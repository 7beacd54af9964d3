"""Choosing, in a trait's own form, the rows that have it."""

from collections.abc import Callable

from nicegui import ui

from tischrunde.i18n import _
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.outline import label_at
from tischrunde.web.kit import text
from tischrunde.web.session import PageSession


def bearers_field(session: PageSession, trait: str | None) -> Callable[[], dict[str, bool]]:
    """Returns the function that reads which rows, by their paths, are to gain or lose it."""
    say = session.say

    def bearers() -> dict[str, tuple[str, ...]]:
        return {
            f"{table}.{key}": listed
            for table, rows in session.view.tables.by_table().items()
            for key, row in rows.items()
            if (listed := vars(row).get(TRAITS)) is not None
            and (not row.retired or trait in listed)
        }

    tables, listed = session.view.tables, bearers()
    first = [path for path, traits in listed.items() if trait in traits]
    field = ui.select(
        {path: say(label_at(tables, path.split("."))) for path in listed},
        label=say(_("Who has it")),
        value=list(first),
        multiple=True,
        with_input=True,
    ).props("use-chips")
    field.on_value_change(lambda: field.run_method("updateInputValue", ""))
    text(say(_("Weapons, armour, goods, skills, creatures … Type to find one.")), "muted")

    def read() -> dict[str, bool]:
        now = list(field.value or ())
        return {path: path in now for path in (*first, *now) if (path in now) != (path in first)}

    return read
