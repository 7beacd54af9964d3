"""The dialog in which one row, or one of the numbers and switches, is changed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Layer, Row
from tischrunde.rulebook.tables.changes import (
    Change,
    changes_between,
    in_short,
    reset,
    still_used,
    value_at,
)
from tischrunde.rulebook.tables.outline import Column, Section, columns, sections
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.web.kit import Dialog, Panel, StaticHtml, box, button, node, text, toast
from tischrunde.web.lab.comparing import CAMPAIGN, Variant
from tischrunde.web.lab.dialogs import open_comparison
from tischrunde.web.rules.controls import Controls, field_box
from tischrunde.web.rules.edits import Target, Typed, edited, holds, layer_at, typed, typed_fields
from tischrunde.web.rules.origins import badge, default_of, line, question_of, reason_for
from tischrunde.web.rules.preview import Preview
from tischrunde.web.rules.updating import offer_update
from tischrunde.web.session import PageSession

_NOT_TYPED = ("aliases", "retired")
_LAST = ("price_label", "note")


def send_changes(
    session: PageSession, changes: Sequence[Change], then: Callable[[], object] | None = None
) -> None:
    warnings = still_used(changes, session.view.tables)

    def done() -> None:
        if then:
            then()
        if warnings:
            toast(session.say(Joined(warnings, " ")))
        offer_update(session, changes)

    session.send(ChangeRules(tuple(changes)), then=done)


def send_reset(session: PageSession, path: str, then: Callable[[], object] | None = None) -> None:
    session.attempt(lambda: send_changes(session, reset(session.view.tables, [path]), then))


def open_path(session: PageSession, path: str) -> None:
    """For a row such as "weapons.club", or a switch such as "rulings.range_step"."""
    name, key = path.split(".")
    section = sections(type(session.view.tables))[name]
    if not section.is_table:
        column = columns(section.model)[key]
        RuleForm(session, Target(section), column.label, [column])
        return
    row = value_at(session.view.tables, path)
    RuleForm(session, Target(section, key), row, _row_columns(section)).offer_for(row)


def open_new_row(
    session: PageSession,
    table: str,
    added: Callable[[str], object] | None = None,
    like: Typed | None = None,
) -> None:
    tables = session.view.tables
    section = sections(type(tables))[table]
    blank = typed_fields(section.model, None, session.say)
    values = {**blank, **(like or {}), "name": "", "price_label": ""}
    for name, value in tables.row_types()[table].suggested(tables.by_table()[table]).items():
        values[name] = typed(columns(section.model)[name], value, session.say)
    title = _("New in “{table}”", table=section.label)
    RuleForm(session, Target(section), title, _row_columns(section), values, added)


def _row_columns(section: Section) -> list[Column]:
    shown = (column for column in columns(section.model).values() if column.name not in _NOT_TYPED)
    first = ("name", *(section.model.asked_first if issubclass(section.model, Row) else ()))
    ranks = {name: rank - len(first) for rank, name in enumerate(first)} | dict.fromkeys(_LAST, 1)
    return sorted(shown, key=lambda column: ranks.get(column.name, 0))


class StoredField:
    """A value of the tables, with its layer. Until it is touched it follows others' changes."""

    def __init__(self, controls: Controls, column: Column, holder: str) -> None:
        self._controls, self._session, self._column = controls, controls.session, column
        self._holder, self._path = holder, f"{holder}.{column.name}"
        self._place = box("rule-control")
        self._origin: Panel[Layer] = Panel(self._draw_origin, "spread rule-origin")
        self._load()
        self._session.on_change(self._follow)

    @property
    def touched(self) -> bool:
        return bool(self.read() != self._untouched)

    def _value(self) -> Any:
        return value_at(self._session.view.tables, self._path)

    def _load(self) -> None:
        self._stored = self._value()
        with self._place.clear():
            start = typed(self._column, self._stored, self._session.say)
            self.read = self._controls.draw(self._column, start)
        self._untouched = self.read()
        self._follow()

    def _follow(self) -> None:
        tables, built_in = self._session.view.tables, self._session.ruleset.load_tables()
        if not holds(tables, self._path):
            return  # The row was undone. Saving says so.
        if self._value() != self._stored and not self.touched:
            self._load()
        self._origin.show(layer_at(tables, built_in, self._path))

    def _draw_origin(self, layer: Layer) -> None:
        say, ruleset, path = self._session.say, self._session.ruleset, self._path
        resettable = layer is Layer.HOUSE and holds(ruleset.load_tables(), path)
        reason, is_switch = reason_for(ruleset, path), "." not in self._holder
        notes = (
            # A question about rows covers many of them, and would name others than this one.
            line(question_of(ruleset, path), say, "") if is_switch else None,
            line(self._column.hint, say),
            line(default_of(ruleset, self._column, path), say) if resettable or is_switch else None,
            line(reason, say) if reason != reason_for(ruleset, self._holder) else None,
        )
        StaticHtml(node("grow", badge(layer, say), *notes))
        if resettable:
            button(say(_("Reset")), partial(send_reset, self._session, path, self._load), "chip")


class RuleForm:
    """Opens at once. A refusal leaves it open with all that was typed."""

    def __init__(
        self,
        session: PageSession,
        target: Target,
        title: Localizable,
        shown: list[Column],
        start: Typed | None = None,
        added: Callable[[str], object] | None = None,
    ) -> None:
        """A new row has values to `start` from, and `added` is told its key."""
        self._session, self._target, self._added = session, target, added
        self._stored: dict[str, StoredField] = {}
        self._fresh: dict[str, Callable[[], Any]] = {}
        self._tried: Typed | None = None
        say = session.say
        with Dialog(say(title), say, wide=True) as self._dialog, box("rule-form"):
            with box("stack") as self._main:
                if target.key and (reason := reason_for(session.ruleset, target.path)):
                    text(say(reason), "muted")
                with box("rule-fields"):
                    for column in shown:
                        self._draw_field(column, start)
            with box("card stack rule-preview", "aside"):
                text(say(_("What it does")), "eyebrow")
                Preview(session, target, self._watched_values)
                button(say(_("Compare in whole fights")), partial(self._try, self._compare))
        with self._dialog.footer:
            self._problem = text("", "tone-bad rule-problem").props("role=alert")
            button(say(_("Cancel")), self._dialog.close)
            button(say(_("Save")), partial(self._try, self._save), "primary").default()
        self._at_first = self._values()

    def offer_for(self, row: Row) -> None:
        """What can be done with the row as a whole."""
        session, say = self._session, self._session.say

        def copy() -> None:
            shown = {name: field.read() for name, field in self._stored.items()}
            open_new_row(session, self._target.section.name, like=shown)

        retire = partial(self._save, {"retired": not row.retired})
        with self._main, box("cluster") as actions:
            button(say(_("Copy this row")), copy)
            button(say(_("Restore") if row.retired else _("Retire")), partial(self._try, retire))
            text(say(_("What is retired is no longer offered. Whoever has it keeps it.")), "muted")
            if users := session.view.tables.users_of(self._target.section.name, row.key):
                text(say(_("Used by: {users}", users=in_short(users[:8], len(users)))), "muted")
        actions.move(self._main, 0)

    def _draw_field(self, column: Column, start: Typed | None) -> None:
        controls = Controls(self._session, partial(open_new_row, self._session))
        with field_box(column):
            if start is None:
                self._stored[column.name] = StoredField(controls, column, self._target.path)
                return
            self._fresh[column.name] = controls.draw(column, start[column.name])
            if column.hint:
                text(self._session.say(column.hint), "muted")

    def _values(self) -> Typed:
        """Only what was touched, so that what others changed meanwhile stays."""
        touched = {name: field.read() for name, field in self._stored.items() if field.touched}
        return touched | {name: read() for name, read in self._fresh.items()}

    def _watched_values(self) -> Typed:
        """Once they have changed, the form holds work, and the last refusal is out of date."""
        values = self._values()
        if values != self._at_first:
            self._dialog.hold()
        if values != self._tried:
            self._problem.set_text("")
        return values

    def _try(self, action: Callable[[], object]) -> None:
        self._tried = self._values()
        self._problem.set_text("")
        try:
            if self._dialog.is_open:
                action()
        except Refusal as refusal:
            self._problem.set_text(self._session.say(refusal))

    def _edited(self, values: Typed) -> tuple[BaseTables, BaseTables]:
        before = self._session.view.tables
        return before, edited(before, self._target, values, self._session.say)

    def _compare(self) -> None:
        before, after = self._edited(self._values())
        changed = Variant(_("with this change"), after)
        open_comparison(self._session, Variant(CAMPAIGN, before), changed)

    def _save(self, more: Typed | None = None) -> None:
        before, after = self._edited({**self._values(), **(more or {})})

        def done() -> None:
            self._dialog.close()
            toast(self._session.say(_("Saved. It holds from now on.")))
            if self._added:
                table = self._target.section.name
                (key,) = after.by_table()[table].keys() - before.by_table()[table].keys()
                self._added(key)

        send_changes(self._session, changes_between(before, after, before.built_in()), done)
