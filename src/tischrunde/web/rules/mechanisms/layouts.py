"""The fields of a trait, a condition and a manoeuvre, in the order of their sentences."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.element import Element

from tischrunde.i18n import Localizable, _, in_context
from tischrunde.rulebook import Row
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.manoeuvres import ATTACK, MOVES, Manoeuvre
from tischrunde.rulebook.mechanisms.scopes import Scope
from tischrunde.rulebook.mechanisms.traits import Only, Trait
from tischrunde.rulebook.mechanisms.wording import Clause, Sentence
from tischrunde.rulebook.tables.outline import Column, Kind, columns
from tischrunde.web.kit import box, icon_button, text
from tischrunde.web.lab.fields import select
from tischrunde.web.rules.controls import Controls, Read
from tischrunde.web.rules.edits import FormValues, form_value
from tischrunde.web.rules.effects import EffectList


class Layout:
    """Draws the fields that a row's sentence tells. Those that cannot apply hide, and are empty."""

    def __init__(self, controls: Controls, model: type[Row], start: FormValues) -> None:
        self._controls, self._say = replace(controls, compact=True), controls.session.say
        self._model, self._columns, self._start = model, columns(model), start
        self._readers: dict[str, Read] = {}
        self._boxes: dict[str, Element] = {}
        self._drawn = False
        with box("rule-clauses"):
            self._draw()
        self._drawn = True
        self._follow()

    def _draw(self) -> None:
        raise NotImplementedError

    def _hidden(self) -> set[str]:
        return set()

    def _changed(self) -> None:
        if self._drawn:
            self._follow()

    def _follow(self) -> None:
        hidden = self._hidden()
        for name, field in self._boxes.items():
            field.set_visibility(name not in hidden)

    def value(self, name: str) -> Any:
        return self._readers[name]()

    def read(self) -> dict[str, Any]:
        hidden = self._hidden()
        return {
            name: _blank(self._columns[name], self._controls) if name in hidden else read()
            for name, read in self._readers.items()
        }

    @contextmanager
    def _clause(self, lead: Localizable, classes: str = "rule-words") -> Iterator[Element]:
        with box("rule-clause", label=self._say(lead)).props("role=group") as clause:
            text(self._say(lead), "rule-lead")
            with box(classes):
                yield clause

    def _words(self, *names: str) -> None:
        for name in names:
            self._boxes[name], self._readers[name] = self._controls.draw_word(
                self._columns[name], self._start[name], self._changed
            )

    def _phrases(self, name: str, words: Mapping[str, Localizable]) -> None:
        """A choice among the words that the sentence has for it."""
        with box("rule-word"):
            label, first = self._columns[name].label, self._start[name]
            self._readers[name] = select(self._say, label, words, first, self._changed)

    def _effects(self, name: str, lead: Localizable, scope: Scope) -> EffectList:
        with self._clause(lead, "stack") as self._boxes[name]:
            column, start = self._columns[name], self._start[name]
            effects = EffectList(self._controls, column, start, scope, suggesting=True)
        self._readers[name] = effects.read
        return effects


def _blank(column: Column, controls: Controls) -> Any:
    return form_value(column, column.default, controls.session.say)


class Extras:
    """Fields that are added one by one, as the cases of a trait are."""

    def __init__(
        self,
        controls: Controls,
        offered: dict[str, Column],
        start: FormValues,
        adding: Localizable,
        changed: Callable[[], object],
    ) -> None:
        self._controls, self._offered, self._changed = controls, offered, changed
        self._possible = list(offered)
        self._added: dict[str, tuple[Element, Read]] = {}
        self._box = box("stack rule-extras")
        self._adder = ui.select({}, label=controls.session.say(adding)).classes("rule-adder")
        self._adder.on_value_change(self._chosen)
        for name, column in offered.items():
            if start[name] != _blank(column, controls):
                self._add(name, start[name])
        self._follow()

    def _chosen(self) -> None:
        if name := self._adder.value:
            column = self._offered[name]
            first = {Kind.CHOICE: next(iter(column.choices), ""), Kind.WHOLE: "1"}
            self._add(name, first.get(column.kind, _blank(column, self._controls)))
            self._follow()
            self._changed()

    def _add(self, name: str, value: Any) -> None:
        column, say = replace(self._offered[name], optional=False), self._controls.session.say
        read: Read
        with self._box, box("rule-extra") as part:
            if column.kind is Kind.SWITCH:  # To add it is to switch it on.
                with box("rule-word"):
                    text(say(column.label), "rule-given")
                    if column.hint:
                        text(say(column.hint), "muted")
                read = partial(bool, True)
            else:
                read = self._controls.draw_word(column, value, self._changed)[1]
            label = say(_("Remove “{what}”", what=column.label))
            icon_button("close", label, partial(self._remove, name), "bare")
        self._added[name] = part, read

    def _remove(self, name: str) -> None:
        self._added.pop(name)[0].delete()
        self._follow()
        self._changed()

    def narrow(self, possible: tuple[str, ...]) -> None:
        self._possible = [name for name in self._offered if name in possible]
        self._follow()

    def _follow(self) -> None:
        say = self._controls.session.say
        left = (name for name in self._possible if name not in self._added)
        self._adder.set_options({name: say(self._offered[name].label) for name in left}, value=None)
        self._adder.set_visibility(bool(self._adder.options))
        for name, (part, _read) in self._added.items():
            part.set_visibility(name in self._possible)

    def value(self, name: str) -> Any:
        if name in self._added and name in self._possible:
            return self._added[name][1]()
        return _blank(self._offered[name], self._controls)

    def read(self) -> dict[str, Any]:
        return {name: self.value(name) for name in self._offered}


class TraitLayout(Layout):
    _model: type[Trait]

    def _draw(self) -> None:
        when, tables = self._columns["when"], self._controls.session.view.tables
        terms = self._model.effect_type().terms
        words = {
            key: Clause(Sentence(Only().occasion_in_words(key, tables, terms)))
            for key in when.choices
        }
        with self._clause(in_context("clause", "It applies")):
            self._phrases("when", words)
        with self._clause(in_context("clause", "only"), "stack"):
            cases = dict(columns(self._columns["only"].model or Only))
            adding = _("Add a case")
            self._cases = Extras(self._controls, cases, self._start["only"], adding, self._changed)
        self._readers["only"] = self._cases.read
        self._list = self._effects("effects", in_context("clause", "then"), self._scope())
        with self._clause(in_context("clause", "for"), "stack"):
            self._words("everyone")
            self.bearers_box = box("stack")

    def _scope(self) -> Scope:
        when = self.value("when")
        self._cases.narrow(self._model.possible_cases(when))
        return self._model.scope(when, {k: v for k, v in self._cases.read().items() if v})

    def _follow(self) -> None:
        self._list.narrow(self._scope())
        self.bearers_box.set_visibility(not self.value("everyone"))


class ConditionLayout(Layout):
    def _draw(self) -> None:
        with self._clause(in_context("clause", "It lasts")):
            self._words("turns", "minutes")
        with self._clause(in_context("clause", "or until")):
            self._words("check", "check_modifier")
        with self._clause(in_context("clause", "and brings")):
            self._words("traits")

    def _hidden(self) -> set[str]:
        return set() if self.value("check") else {"check_modifier"}


class ManoeuvreLayout(Layout):
    _model: type[Manoeuvre]

    def _draw(self) -> None:
        with self._clause(in_context("clause", "With"), "stack"):
            needs = {n: self._columns[n] for n in ("skill", "weapons", "shield", "good", "trait")}
            adding = _("Add what it needs")
            extras = Extras(self._controls, needs, self._start, adding, self._changed)
        self._readers |= {name: partial(extras.value, name) for name in needs}
        with self._clause(in_context("clause", "usable")):
            self._phrases("move", MOVES)
        with self._clause(in_context("clause", "on")):
            self._words("target", "reach")
        with self._clause(in_context("clause", "if")):
            self._words("check", "modifier", "against")
        self._effects("success", in_context("clause", "then"), self._model.effect_scope)
        self._effects("failure", in_context("clause", "or else"), self._model.effect_scope)

    def _hidden(self) -> set[str]:
        check, target = self.value("check"), self.value("target")
        hidden = set() if check else {"modifier", "against", "failure"}
        hidden |= {"against"} if check == ATTACK or target != "enemy" else set()
        return hidden | ({"reach"} if target == "self" else set())


LAYOUTS: dict[type[Row], tuple[type[Layout], Localizable]] = {
    Trait: (TraitLayout, _("New trait")),
    ConditionRow: (ConditionLayout, _("New condition")),
    Manoeuvre: (ManoeuvreLayout, _("New manoeuvre")),
}


def layout_of(model: type[object]) -> tuple[type[Layout], Localizable] | None:
    """The layout for the rows of a table, and the title of a new one."""
    return next((found for base, found in LAYOUTS.items() if issubclass(model, base)), None)
