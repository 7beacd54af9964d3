"""The list of a row's effects in a form. Each offers only what can apply in its place."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.element import Element

from tischrunde.dice import Dice
from tischrunde.i18n import Localizable, _
from tischrunde.rulebook.mechanisms.effects import MAX_EFFECTS, Effect
from tischrunde.rulebook.mechanisms.scopes import Scope
from tischrunde.rulebook.tables.outline import Column, columns
from tischrunde.web.kit import box, button, icon_button
from tischrunde.web.rules.controls import Controls, Read
from tischrunde.web.rules.edits import FormValues, form_values

SUGGESTED: dict[str, Localizable] = {
    "dice": Dice.parse("1d4"),
    "modifier": 1,
    "percent": 200,
    "hexes": 2,
}
"""What a needed number starts with, so that a sentence stands from the first moment."""


class EffectList:
    def __init__(
        self,
        controls: Controls,
        column: Column,
        values: Iterable[FormValues],
        scope: Scope,
        *,
        suggesting: bool = False,
    ) -> None:
        assert column.model and issubclass(column.model, Effect)
        self.controls, self.model = replace(controls, compact=True), column.model
        self.scope, self.suggesting = scope, suggesting
        self._effects: dict[Element, _EffectFields] = {}
        say = controls.session.say
        self._box = box("stack rule-effects")
        self._adding = button(say(_("Add an effect")), self.add, "chip", classes="rule-add")
        for value in values:
            self.add(value)

    def add(self, value: FormValues | None = None) -> None:
        say = self.controls.session.say
        with self._box, box("rule-effect") as part:
            self._effects[part] = _EffectFields(self, value or self.blank)
            icon_button("delete", say(_("Remove")), partial(self._remove, part), "bare")
        self._adding.enable(len(self._effects) < MAX_EFFECTS)

    @property
    def blank(self) -> dict[str, Any]:
        return form_values(self.model, None, self.controls.session.say)

    def _remove(self, part: Element) -> None:
        del self._effects[part]
        part.delete()
        self._adding.enable(True)

    def narrow(self, scope: Scope) -> None:
        if scope != self.scope:
            self.scope = scope
            for effect in self._effects.values():
                effect.fit()

    def read(self) -> list[FormValues]:
        return [effect.read() for effect in self._effects.values()]


class _EffectFields:
    """One effect. What was typed for one kind is still there after a look at another."""

    def __init__(self, owner: EffectList, values: FormValues) -> None:
        self._owner, self._typed = owner, dict(values)
        self._columns, self._say = columns(owner.model), owner.controls.session.say
        self._readers: dict[str, Read] = {}
        self._boxes: dict[str, Element] = {}
        self._suggested: dict[str, str] = {}
        self._chosen = values != owner.blank
        with box("rule-words"):
            with box("rule-word"):
                self._kind = ui.select({}, label=self._say(_("Effect")))
            self._fields = box("rule-contents")
        self._show_kinds(values["kind"] if self._chosen else "")
        self._kind.on_value_change(self._draw_fields)
        self._draw_fields()

    def fit(self) -> None:
        """Follow another scope. An effect that was worked on stays, for the form to refuse."""
        self._remember()
        self._show_kinds(self._kind.value)
        self._draw_fields()

    def _show_kinds(self, kind: str) -> None:
        kinds: dict[str, Localizable] = {**self._owner.scope.kinds_of(self._owner.model)}
        if kind not in kinds and not self._chosen:
            kind = next(iter(kinds))
        kinds.setdefault(kind, _("{what} (does not fit)", what=self._columns["kind"].choices[kind]))
        self._kind.set_options({key: self._say(name) for key, name in kinds.items()}, value=kind)

    def _remember(self) -> None:
        for name, read in self._readers.items():
            value = read() or self._owner.blank[name]
            if value != self._suggested.get(name, self._typed[name]):
                self._typed[name], self._chosen = value, True

    def _draw_fields(self) -> None:
        owner, kind = self._owner, self._kind.value
        self._remember()
        self._readers, self._boxes, self._suggested = {}, {}, {}
        needed = owner.scope.needed(kind) if owner.suggesting else None
        if needed in SUGGESTED and self._typed[needed] == owner.blank[needed]:
            self._suggested[needed] = self._say(SUGGESTED[needed])
        with self._fields.clear():
            for name in owner.scope.fields_of(owner.model, kind):
                value = self._suggested.get(name, self._typed[name])
                self._boxes[name], self._readers[name] = owner.controls.draw_word(
                    self._columns[name], value, self._show_dependent
                )
        self._show_dependent()

    def _show_dependent(self) -> None:
        shown = self._shown()
        for name, field in self._boxes.items():
            field.set_visibility(name in shown)

    def _shown(self) -> dict[str, Any]:
        values = {name: read() for name, read in self._readers.items()}
        if values.get("condition"):  # It has the name of its row.
            values.pop("text", None)
        return {
            name: value
            for name, value in values.items()
            if (sibling := self._columns[name].only_with) is None or values.get(sibling)
        }

    def read(self) -> FormValues:
        return self._owner.blank | {"kind": self._kind.value} | self._shown()
