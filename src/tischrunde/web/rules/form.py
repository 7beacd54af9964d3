"""The dialog in which one row, or one of the numbers and switches, is changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulebook import BaseTables, Layer, Row
from tischrunde.rulebook.mechanisms.scopes import SET_OFF_SCOPE
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.changes import (
    Change,
    changes_between,
    resetting_changes,
    retirement_warnings,
    summarize_changes,
    value_at,
)
from tischrunde.rulebook.tables.outline import Column, Section, columns, in_sentence, sections
from tischrunde.rulebook.tables.own_articles import ARTICLES, OwnArticle
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.notes import SetNote
from tischrunde.web.kit import Dialog, Panel, StaticHtml, box, button, node, text, toast
from tischrunde.web.lab.comparison import CAMPAIGN, Variant
from tischrunde.web.lab.dialogs import open_comparison
from tischrunde.web.rules import edits
from tischrunde.web.rules.controls import Controls, Read, field_box
from tischrunde.web.rules.edits import BEARERS, FormValues, Target, apply_edit, has_path, layer_at
from tischrunde.web.rules.effects import EffectList
from tischrunde.web.rules.mechanisms.bearers import bearers_field
from tischrunde.web.rules.mechanisms.layouts import Layout, TraitLayout, layout_of
from tischrunde.web.rules.mechanisms.sentence import LiveSentence
from tischrunde.web.rules.origins import badge, default_of, line, question_of, reason_for
from tischrunde.web.rules.preview import Preview
from tischrunde.web.rules.secret_note import new_note, stored_note
from tischrunde.web.rules.updating import offer_update
from tischrunde.web.session import PageSession

_HIDDEN = ("aliases", "retired")
_LAST = ("price_label", "note", "unknown")
PUBLIC_NOTE = Name("Anmerkung für alle", "Note for everyone")
UNNAMED = {"de": "Noch ohne Namen", "en": "Not named yet"}
"""Stands in for an empty name, so that a sentence and its odds show before it has one."""
RETIRED_ROW = _("What is retired is no longer offered. Whoever has it keeps it.")
RETIRED_ARTICLE = _("A retired article is no longer in the rule book.")


def send_changes(
    session: PageSession, changes: Sequence[Change], then: Callable[[], object] | None = None
) -> None:
    warnings = retirement_warnings(changes, session.view.tables)

    def done() -> None:
        if then:
            then()
        if warnings:
            toast(session.say(Joined(warnings, " ")))
        offer_update(session, changes)

    session.send(ChangeRules(tuple(changes)), then=done)


def send_reset(session: PageSession, path: str, then: Callable[[], object] | None = None) -> None:
    session.attempt(
        lambda: send_changes(session, resetting_changes(session.view.tables, [path]), then)
    )


def open_path(session: PageSession, path: str) -> None:
    """Open the form for a row such as "weapons.club", or a switch such as "rulings.range_step"."""
    name, key = path.split(".")
    section = sections(type(session.view.tables))[name]
    if not section.is_table:
        column = columns(section.model)[key]
        RuleForm(session, Target(section), column.label, [column])
        return
    row = value_at(session.view.tables, path)
    shown = _row_columns(section, secrets_first=path in session.view.tables.unknown_rows)
    RuleForm(session, Target(section, key), row, shown).add_row_actions(row)


def open_new_row(
    session: PageSession,
    table: str,
    on_added: Callable[[str], object] | None = None,
    like: FormValues | None = None,
    note: str = "",
) -> None:
    tables = session.view.tables
    section = sections(type(tables))[table]
    blank = edits.form_values(section.model, None, session.say)
    values = {**blank, **(like or {}), "name": "", "price_label": ""}
    for name, value in tables.row_types()[table].new_row_defaults(tables.by_table()[table]).items():
        values[name] = edits.form_value(columns(section.model)[name], value, session.say)
    layout = layout_of(section.model)
    title = layout[1] if layout else _("New in “{table}”", table=section.label)
    shown = _row_columns(section, secrets_first=True)
    RuleForm(session, Target(section), title, shown, values, on_added, note)


def _row_columns(section: Section, *, secrets_first: bool) -> list[Column]:
    shown = (
        replace(column, label=PUBLIC_NOTE) if column.name == "note" else column
        for column in columns(section.model).values()
        if column.name not in _HIDDEN and not in_sentence(section.model, column.name)
    )
    own = section.model.first_fields if issubclass(section.model, Row) else ()
    if section.name == ARTICLES:  # The text is what the author came for.
        own, secrets_first = (*own, "unknown"), False
    if layout_of(section.model):
        own, secrets_first = ("unknown",), False
    first = ("name", *(("unknown",) if secrets_first else ()), *own)
    ranks = dict.fromkeys(_LAST, 1) | {name: rank - len(first) for rank, name in enumerate(first)}
    return sorted(shown, key=lambda column: ranks.get(column.name, 0))


class StoredField:
    """The field for an existing value, with its layer. Until edited, it follows changes."""

    def __init__(self, controls: Controls, column: Column, parent_path: str) -> None:
        self._controls, self._session, self._column = controls, controls.session, column
        self._parent_path, self._path = parent_path, f"{parent_path}.{column.name}"
        self._box = box("rule-control")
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
        with self._box.clear():
            start = edits.form_value(self._column, self._stored, self._session.say)
            self.read = self._controls.draw(self._column, start)
        self._untouched = self.read()
        self._follow()

    def _follow(self) -> None:
        tables, built_in = self._session.view.tables, self._session.ruleset.load_tables()
        if not has_path(tables, self._path):
            return  # The row was undone. Saving says so.
        if self._value() != self._stored and not self.touched:
            self._load()
        self._origin.show(layer_at(tables, built_in, self._path))

    def _draw_origin(self, layer: Layer) -> None:
        say, ruleset, path = self._session.say, self._session.ruleset, self._path
        resettable = layer is Layer.HOUSE and has_path(ruleset.load_tables(), path)
        reason, is_switch = reason_for(ruleset, path), "." not in self._parent_path
        notes = (
            # A question about rows covers many of them, and would name others than this one.
            line(question_of(ruleset, path), say, "") if is_switch else None,
            line(self._column.hint, say),
            line(default_of(ruleset, self._column, path), say) if resettable or is_switch else None,
            line(reason, say) if reason != reason_for(ruleset, self._parent_path) else None,
        )
        StaticHtml(node("grow", badge(layer, say), *notes))
        if resettable:
            button(say(_("Reset")), partial(send_reset, self._session, path, self._load), "chip")


class RuleForm:
    """The form dialog, open at once. A refusal leaves it open with all that was typed."""

    def __init__(
        self,
        session: PageSession,
        target: Target,
        title: Localizable,
        shown: list[Column],
        start: FormValues | None = None,
        on_added: Callable[[str], object] | None = None,
        note: str = "",
    ) -> None:
        """A new row has values and a `note` to `start` from, and `on_added` is told its key."""
        self._session, self._target, self._on_added = session, target, on_added
        self._stored: dict[str, StoredField] = {}
        self._new: dict[str, Callable[[], Any]] = {}
        self._tried: FormValues | None = None
        self._new_note: Callable[[], str] = str
        self._layout: Layout | None = None
        self._bearers: Callable[[], dict[str, bool]] = dict
        self._controls = Controls(session, self._add_row, self._draw_effects)
        say, layout = session.say, layout_of(target.section.model)
        with Dialog(say(title), say, wide=True) as self._dialog, box("rule-form"):
            with box("stack") as self._main:
                if target.key and (reason := reason_for(session.ruleset, target.path)):
                    text(say(reason), "muted")
                if layout:
                    self._draw_sentence(layout[0], shown[0], start)
                    shown = shown[1:]
                with box("rule-fields"):
                    # The secret note follows the switch that keeps the row secret.
                    before_note = next((c for c in shown if c.name == "unknown"), shown[-1])
                    for column in shown:
                        self._draw_field(column, start)
                        if column is before_note and target.key:
                            stored_note(session, target.path)
                        elif column is before_note and target.is_new:
                            self._new_note = new_note(session, note)
            with box("card stack rule-preview", "aside"):
                is_article = target.section.name == ARTICLES
                text(say(_("In the rule book") if is_article else _("What it does")), "eyebrow")
                Preview(session, target, self._poll_values)
                if not is_article:
                    button(say(_("Compare in whole fights")), partial(self._try, self._compare))
        with self._dialog.footer:
            self._problem = text("", "tone-bad rule-problem").props("role=alert")
            button(say(_("Cancel")), self._dialog.close)
            button(say(_("Save")), partial(self._try, self._save), "primary").default()
        self._initial = self._values()

    def add_row_actions(self, row: Row) -> None:
        """Add the buttons that copy, retire or restore the whole row."""
        session, say = self._session, self._session.say

        def copy() -> None:
            shown = {name: field.read() for name, field in self._stored.items()}
            shown |= self._layout.read() if self._layout else {}
            note = say(session.view.notes.get(self._target.path, ""))
            table = self._target.section.name
            open_new_row(session, table, lambda _key: self._dialog.close(), shown, note)

        retire = partial(self._save, {"retired": not row.retired})
        with self._main, box("cluster") as actions:
            button(say(_("Copy this row")), copy)
            button(say(_("Restore") if row.retired else _("Retire")), partial(self._try, retire))
            text(say(RETIRED_ARTICLE if isinstance(row, OwnArticle) else RETIRED_ROW), "muted")
            if users := session.view.tables.users_of(self._target.section.name, row.key):
                text(
                    say(_("Used by: {users}", users=summarize_changes(users[:8], len(users)))),
                    "muted",
                )
        actions.move(self._main, 0)

    def _draw_sentence(self, layout: type[Layout], name: Column, start: FormValues | None) -> None:
        session, target = self._session, self._target
        model = session.view.tables.row_types()[target.section.name]
        LiveSentence(session, target, self._poll_values)
        self._draw_field(name, start)
        if start is None:
            start = edits.form_values(
                model, value_at(session.view.tables, target.path), session.say
            )
        self._layout = layout(self._controls, model, start)
        self._untouched = {} if target.is_new else self._layout.read()
        if isinstance(self._layout, TraitLayout):
            with self._layout.bearers_box:
                self._bearers = bearers_field(session, target.key)

    def _add_row(self, table: str, on_added: Callable[[str], object]) -> None:
        """Most traits of a condition do something each turn, so a new one starts as such."""
        of_condition = table == TRAITS and self._target.section.name == "conditions"
        open_new_row(self._session, table, on_added, {"when": "turn"} if of_condition else None)

    def _draw_effects(self, controls: Controls, column: Column, value: Any) -> Read:
        scope = getattr(self._target.section.model, "effect_scope", SET_OFF_SCOPE)
        return EffectList(controls, column, value, scope).read

    def _draw_field(self, column: Column, start: FormValues | None) -> None:
        controls = self._controls
        with field_box(column):
            if start is None:
                self._stored[column.name] = StoredField(controls, column, self._target.path)
                return
            self._new[column.name] = controls.draw(column, start[column.name])
            if column.hint:
                text(self._session.say(column.hint), "muted")

    def _values(self) -> FormValues:
        """The edited values only, so that what others have changed meanwhile stays."""
        touched = {name: field.read() for name, field in self._stored.items() if field.touched}
        told = self._layout.read() if self._layout else {}
        touched |= {
            name: value for name, value in told.items() if value != self._untouched.get(name)
        }
        touched |= {BEARERS: bearers} if (bearers := self._bearers()) else {}
        return touched | {name: read() for name, read in self._new.items()}

    def _poll_values(self) -> FormValues:
        """The values, for the preview. An edit also pins the dialog and clears an old refusal."""
        values = self._values()
        if values != self._initial:
            self._dialog.make_persistent()
        if values != self._tried:
            self._problem.set_text("")
        unnamed = self._layout and values.get("name") == ""
        return {**values, "name": UNNAMED} if unnamed else values

    def _try(self, action: Callable[[], object]) -> None:
        self._tried = self._values()
        self._problem.set_text("")
        try:
            if self._dialog.is_open:
                action()
        except Refusal as refusal:
            self._problem.set_text(self._session.say(refusal))

    def _edited(self, values: FormValues) -> tuple[BaseTables, BaseTables]:
        before = self._session.view.tables
        return before, apply_edit(before, self._target, values, self._session.say)

    def _compare(self) -> None:
        before, after = self._edited(self._values())
        changed = Variant(_("with this change"), after)
        open_comparison(self._session, Variant(CAMPAIGN, before), changed)

    def _save(self, more: FormValues | None = None) -> None:
        before, after = self._edited({**self._values(), **(more or {})})
        note = self._new_note()

        def done() -> None:
            self._dialog.close()
            toast(self._session.say(_("Saved. It holds from now on.")))
            if self._target.is_new:
                table = self._target.section.name
                (key,) = after.by_table()[table].keys() - before.by_table()[table].keys()
                if note:
                    self._session.send(SetNote(f"{table}.{key}", note))
                if self._on_added:
                    self._on_added(key)

        send_changes(self._session, changes_between(before, after, before.built_in()), done)
