"""A form for the game master's changes to a figure."""

from collections.abc import Callable, Mapping
from typing import Any

from tischrunde.dice import Dice, parse
from tischrunde.engine import evolve
from tischrunde.i18n import Localizable, Name, Refusal
from tischrunde.tabletop.figures.roster import F
from tischrunde.web.form import Form, K, on_top_of
from tischrunde.web.sheet.builder_state import R


def _dice(typed: str) -> Dice | None:
    dice = parse(typed) if typed else None
    if dice is None or isinstance(dice, Dice):
        return dice
    raise Refusal(
        "not_dice", '“{value}” cannot be read as dice. Write them like "1W6+1".', value=typed
    )


def on_offer(rows: Mapping[str, R], *held: str | None) -> dict[str, R]:
    """What is retired stays open to whoever has it."""
    return {key: row for key, row in rows.items() if not row.retired or key in held}


class FigureForm(Form):
    def named(self, label: Localizable, before: Name) -> Callable[[], Name]:
        """A name that is left alone keeps both its languages."""
        typed = self.text(label, self._say(before))
        return lambda: before if typed() == self._say(before) else Name(typed(), typed())

    def optional(
        self, label: Localizable, rows: Mapping[K, Localizable], key: K | None
    ) -> Callable[[], K | None]:
        options: dict[K | None, Localizable] = {None: "–"}
        options.update(rows.items())
        return self.one_of(label, options, key)

    def dice(self, label: Localizable, before: Dice | None) -> Callable[[], Dice | None]:
        shown = self._say(before) if before else ""
        typed = self.text(label, shown)
        return lambda: before if typed() == shown else _dice(typed())

    def changed(self, before: F, fields: Mapping[str, Callable[[], Any]]) -> Callable[[], F]:
        """Reads the figure as it is by then, since play goes on, with what was changed here."""

        def current() -> F:
            figure = self._session.view.figure(before.id)
            assert isinstance(figure, type(before))
            return figure

        def typed() -> F:
            return evolve(before, **{key: read() for key, read in fields.items()})

        return on_top_of(current, typed)
