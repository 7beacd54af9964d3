"""An input control for each kind of value. Drawing one returns the function that reads it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.element import Element

from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.rulebook import Model
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.outline import Column, Kind, columns, sections, sentence_of
from tischrunde.web.kit import StaticHtml, Switch, box, button, icon_button, node, text
from tischrunde.web.lab.fields import chips, select
from tischrunde.web.rules.chapter_field import CHAPTER, chapter_field
from tischrunde.web.rules.edits import FormValues, applies, form_values
from tischrunde.web.rules.origins import line
from tischrunde.web.session import PageSession

Read = Callable[[], Any]


@dataclass(frozen=True)
class Controls:
    session: PageSession
    add_row: Callable[[str, Callable[[str], object]], object]
    """Opens the form for a new row of a table, and reports the key that it got."""
    draw_effects: Callable[["Controls", Column, Any], Read]
    compact: bool = False
    """Whether a choice is a list that drops down, so that it fits into a sentence."""

    def draw(self, column: Column, value: Any, changed: Callable[[], object] | None = None) -> Read:
        """Draw a column's control. `changed` is called when a choice changes."""
        say = self.session.say
        changed = changed or (lambda: None)
        if column.model:
            text(say(column.label), "eyebrow")
            if column.many and issubclass(column.model, Effect):
                return self.draw_effects(self, column, value)
            group = self._draw_groups if column.many else self._draw_group
            return group(column.model, value)
        if column.refers_to:
            return self._draw_reference(column, column.refers_to, value, changed)
        if column.kind is Kind.CHOICE:
            nothing: dict[Any, Localizable] = {"": self._unset(column)} if column.optional else {}
            choose = select if self.compact else chips
            return choose(say, column.label, {**nothing, **column.choices}, value, changed)
        if column.kind is Kind.SWITCH:
            switch = Switch(say(column.label), value, lambda _on: changed())
            return lambda: switch.value
        if column is CHAPTER:
            return chapter_field(self.session, value or {}, self._draw_name)
        if column.kind is Kind.NAME:
            return self._draw_name(column, value or {})
        field = ui.input(say(column.label), value=value)
        if column.kind is Kind.DICE:
            field.props["placeholder"] = say(_("such as 1d6+2"))
        return lambda: str(field.value or "").strip()

    def _unset(self, column: Column) -> Localizable:
        """What it means to leave a choice open."""
        if not self.compact:
            return _("not set")
        meanings = {"on": _("as usual"), "attribute": in_context("attributes", "all")}
        return meanings.get(column.name, in_context("check", "none"))

    def draw_word(
        self, column: Column, value: Any, changed: Callable[[], object]
    ) -> tuple[Element, Read]:
        """A control that shares a line with others. A field's hint shows while it has the focus."""
        wide = column.kind in (Kind.NAME, Kind.REFERENCE)
        short = column.kind in (Kind.WHOLE, Kind.DICE)
        with box(f"rule-word{' rule-word-wide' * wide}{' rule-word-short' * short}") as word:
            unset = column.default == 0 and column.kind is Kind.WHOLE and value == "0"
            read = self.draw(column, "" if unset else value, changed)
            if column.hint:
                on_focus = column.kind is not Kind.SWITCH
                text(self.session.say(column.hint), "muted rule-hint" if on_focus else "muted")
        return word, read

    def _draw_name(self, column: Column, value: FormValues) -> Read:
        say = self.session.say
        own, other = ("de", "en") if say.code == "de" else ("en", "de")
        label = _("In English, if different") if other == "en" else _("In German, if different")
        translated = value.get(other, "") if value.get(other) != value.get(own) else ""
        control = ui.textarea if column.prose else ui.input
        with box("stack rule-prose" if column.prose else "rule-pair"):
            first = control(say(column.label), value=value.get(own, ""))
            second = control(say(label), value=translated)
        if column.optional or column.prose:
            first.props["autogrow"] = second.props["autogrow"] = True

        def read() -> Any:
            mine, theirs = (str(field.value or "").strip() for field in (first, second))
            return {own: mine or theirs, other: theirs or mine} if mine or theirs else ""

        return read

    def _draw_reference(
        self, column: Column, table: str, value: Any, changed: Callable[[], object]
    ) -> Read:
        session, say = self.session, self.session.say

        def options(selected: Any) -> dict[str, str]:
            keys = selected if column.many else [selected]
            rows = session.view.tables.by_table()[table]
            return {key: say(row) for key, row in rows.items() if key in keys or not row.retired}

        def follow() -> None:
            if (now := options(field.value)) != field.options:
                field.set_options(now)

        def take(key: str) -> None:
            selected = [*field.value, key] if column.many else key
            field.set_options(options(selected), value=selected)

        def read() -> Any:
            return list(field.value or ()) if column.many else field.value or ""

        def tell() -> None:
            tables, keys = session.view.tables, read() if column.many else [read()]
            rows = filter(None, map(tables.by_table()[table].get, keys))
            lines = (line(Joined((row, sentence_of(row, tables)), " – "), say) for row in rows)
            told.show(node("", *lines))

        with box("spread"):
            field = ui.select(
                options(value),
                label=say(column.label),
                value=value if column.many else value or None,
                multiple=column.many,
                with_input=True,
                clearable=column.optional,
            ).classes("grow")
            field.props["use-chips"] = column.many
            label = _("New in “{table}”", table=sections(type(session.view.tables))[table].label)
            icon_button("add", say(label), lambda: self.add_row(table, take))
            session.on_change(follow)
        field.on_value_change(lambda: changed())
        if table == TRAITS:
            told = StaticHtml(node(""))
            field.on_value_change(tell)
            session.watch(tell)
        return read

    def _draw_group(self, model: type[Model], values: FormValues) -> Read:
        def read() -> FormValues:
            return {name: reader() for name, reader in readers.items()}

        def show_applicable() -> None:
            now = read()
            for name, field in boxes.items():
                field.set_visibility(applies(columns(model)[name], now))

        readers: dict[str, Read] = {}
        boxes: dict[str, Element] = {}
        with box("rule-fields"):
            for name, column in columns(model).items():
                with field_box(column) as boxes[name]:
                    readers[name] = self.draw(column, values[name], show_applicable)
                    if column.hint:
                        text(self.session.say(column.hint), "muted")
        show_applicable()
        return read

    def _draw_groups(self, model: type[Model], values: list[FormValues]) -> Read:
        say = self.session.say
        readers: dict[Element, Read] = {}

        def add(value: FormValues) -> None:
            with parts, box("card rule-part") as part:
                readers[part] = self._draw_group(model, value)
                icon_button("delete", say(_("Remove")), partial(remove, part), "bare")

        def remove(part: Element) -> None:
            del readers[part]
            part.delete()

        parts = box("stack")
        for value in values:
            add(value)
        button(say(_("Add an effect")), lambda: add(form_values(model, None, say)))
        return lambda: [read() for read in readers.values()]


def field_box(column: Column) -> Element:
    """The container for a column's control. Short values share a line."""
    short = column.kind in (Kind.WHOLE, Kind.NUMBER, Kind.DICE, Kind.SWITCH) and not column.many
    return box("rule-field" if short else "rule-field rule-field-wide")
