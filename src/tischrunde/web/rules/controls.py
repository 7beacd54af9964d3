"""An input control for each kind of value. Drawing one returns the function that reads it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.element import Element

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook import Model
from tischrunde.rulebook.tables.outline import Column, Kind, columns, sections
from tischrunde.web.kit import Switch, box, button, icon_button, text
from tischrunde.web.lab.fields import chips
from tischrunde.web.rules.chapter_field import CHAPTER, chapter_field
from tischrunde.web.rules.edits import FormValues, applies, form_values
from tischrunde.web.session import PageSession

Read = Callable[[], Any]


@dataclass(frozen=True)
class Controls:
    session: PageSession
    add_row: Callable[[str, Callable[[str], object]], object]
    """Opens the form for a new row of a table, and reports the key that it got."""

    def draw(self, column: Column, value: Any, changed: Callable[[], object] | None = None) -> Read:
        """Draw a column's control. `changed` is called when a choice changes."""
        say = self.session.say
        if column.model:
            text(say(column.label), "eyebrow")
            group = self._draw_groups if column.many else self._draw_group
            return group(column.model, value)
        if column.refers_to:
            return self._draw_reference(column, column.refers_to, value)
        if column.kind is Kind.CHOICE:
            nothing: dict[Any, Localizable] = {"": _("not set")} if column.optional else {}
            return chips(say, column.label, {**nothing, **column.choices}, value, changed)
        if column.kind is Kind.SWITCH:
            switch = Switch(say(column.label), value, lambda _on: None)
            return lambda: switch.value
        if column is CHAPTER:
            return chapter_field(self.session, value or {}, self._draw_name)
        if column.kind is Kind.NAME:
            return self._draw_name(column, value or {})
        field = ui.input(say(column.label), value=value)
        if column.kind is Kind.DICE:
            field.props["placeholder"] = say(_("such as 1d6+2"))
        return lambda: str(field.value or "").strip()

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

    def _draw_reference(self, column: Column, table: str, value: Any) -> Read:
        session, say = self.session, self.session.say

        def options(selected: Any) -> dict[str, str]:
            keys = selected if column.many else [selected]
            rows = session.view.tables.by_table()[table]
            return {key: say(row) for key, row in rows.items() if key in keys or not row.retired}

        def follow() -> None:
            if (now := options(select.value)) != select.options:
                select.set_options(now)

        def take(key: str) -> None:
            selected = [*select.value, key] if column.many else key
            select.set_options(options(selected), value=selected)

        with box("spread"):
            select = ui.select(
                options(value),
                label=say(column.label),
                value=value if column.many else value or None,
                multiple=column.many,
                with_input=True,
                clearable=column.optional,
            ).classes("grow")
            select.props["use-chips"] = column.many
            label = _("New in “{table}”", table=sections(type(session.view.tables))[table].label)
            icon_button("add", say(label), lambda: self.add_row(table, take))
            session.on_change(follow)
        return lambda: list(select.value or ()) if column.many else select.value or ""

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
