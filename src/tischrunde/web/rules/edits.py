"""Converting between a rule form's values and the tables.

A form holds its values as a house-rules file would, so one reader judges both. Only its numbers
are read here first, because they are in the seat's language.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tischrunde.i18n import Joined, Language, Localizable, Refusal
from tischrunde.rulebook import (
    BaseTables,
    Layer,
    Model,
    Row,
    fold,
    number_for_file,
    number_for_input,
    parse_number,
    parse_whole,
)
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.files.numbers import without_unit
from tischrunde.rulebook.files.values import means_nothing
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.changes import value_at
from tischrunde.rulebook.tables.layers import name_taken, with_sections
from tischrunde.rulebook.tables.outline import Column, Kind, Section, columns, labels_within

FormValues = Mapping[str, Any]

BEARERS = "bearers"
"""Among a trait's values: whether each row that changes is to have it, by the row's path."""

_BETWEEN_NUMBERS = re.compile(r"\s*;\s*|,?\s+")


def form_value(column: Column, value: Any, say: Language) -> Any:
    """A stored value as its control holds it. `None` becomes the empty string."""
    if not column.many:
        return _single_form_value(column, value, say)
    if value is None and column.model:
        value = (None,)  # A new spell needs an effect, so it begins with one.
    each = [_single_form_value(column, one, say) for one in value or ()]
    return each if column.kind in (Kind.GROUP, Kind.REFERENCE, Kind.CHOICE) else "; ".join(each)


def form_values(model: type[Model], instance: Model | None, say: Language) -> dict[str, Any]:
    """The form values of a row or a group, or the defaults of a new one."""
    return {
        name: form_value(column, getattr(instance, name) if instance else column.default, say)
        for name, column in columns(model).items()
    }


def _single_form_value(column: Column, value: Any, say: Language) -> Any:
    if column.model:
        return form_values(column.model, value, say)
    if value is None:
        return next(iter(column.choices), "") if column.required else ""
    match column.kind:
        case Kind.NAME:
            return {"de": value.de, "en": value.en}
        case Kind.WHOLE | Kind.NUMBER:
            return number_for_input(value, say)
        case Kind.DICE:
            return say(value)
    return value


def applies(column: Column, siblings: FormValues) -> bool:
    return not column.only_for or "kind" not in siblings or siblings["kind"] in column.only_for


def has_path(tables: BaseTables, path: str) -> bool:
    try:
        value_at(tables, path)
    except LookupError:
        return False
    return True


def layer_at(tables: BaseTables, built_in: BaseTables, path: str) -> Layer:
    """The layer of a value. Whatever differs from the built-in tables at all is a house rule."""
    same = has_path(built_in, path) and value_at(tables, path) == value_at(built_in, path)
    return built_in.layer(path) if same else Layer.HOUSE


@dataclass(frozen=True)
class Target:
    """What a form edits: the row with this key, a new row, or a section of switches."""

    section: Section
    key: str | None = None

    @property
    def is_new(self) -> bool:
        return self.section.is_table and self.key is None

    @property
    def path(self) -> str:
        return f"{self.section.name}.{self.key}" if self.key else self.section.name


def apply_edit(tables: BaseTables, target: Target, values: FormValues, say: Language) -> BaseTables:
    """The tables with these values, or a refusal that names the field by its label."""
    section = target.section
    if not has_path(tables, target.path):
        raise Refusal("row-undone", "This row has been undone. Redo that, or copy the row.")
    own = {name: value for name, value in values.items() if name != BEARERS}
    body = _document(section.model, own, (), say)
    if target.key:  # Changing a retired row does not put it on offer again.
        body.setdefault("retired", value_at(tables, target.path).retired)
    heading = _heading(tables, section, body) if target.is_new else target.key
    document = {section.name: {heading: body} if heading else body}

    def locate(keys: tuple[str, ...]) -> Localizable | None:
        labels = labels_within(section.model, keys[2:] if heading else keys[1:])
        return Joined(labels, " › ") if labels else None

    edited = with_sections(tables, document, Location("", locate=locate))
    if bearers := values.get(BEARERS):
        return _with_bearers(edited, edited_row(tables, edited, target).key, bearers)
    return edited


def edited_row(before: BaseTables, after: BaseTables, target: Target) -> Row:
    earlier, rows = (tables.by_table()[target.section.name] for tables in (before, after))
    return rows[target.key or min(rows.keys() - earlier.keys())]


def _with_bearers(tables: BaseTables, trait: str, bearers: Mapping[str, bool]) -> BaseTables:
    document: dict[str, Any] = {}
    for path, has_it in bearers.items():
        if not has_path(tables, path):
            raise Refusal("row-undone", "This row has been undone. Redo that, or copy the row.")
        row, table = value_at(tables, path), path.partition(".")[0]
        listed = [key for key in dict.fromkeys((*row.traits, trait)) if has_it or key != trait]
        document.setdefault(table, {})[row.key] = {TRAITS: listed, "retired": row.retired}
    return with_sections(tables, document, Location("", locate=lambda _keys: None))


def _document(
    model: type[Model], values: FormValues, above: tuple[Localizable, ...], say: Language
) -> dict[str, Any]:
    document = {}
    for name, value in values.items():
        column = columns(model)[name]
        labels = (*above, column.label)
        if not applies(column, values):
            value = ""
        if value == "" and column.required and not column.optional:
            raise Refusal("missing_key", "Fill in “{label}”.", label=Joined(labels, " › "))
        if value == "":
            value = form_value(column, column.default, say)
        elif column.model and column.many:
            part = column.model
            value = [_document(part, one, (*labels, n), say) for n, one in enumerate(value, 1)]
        elif column.model:
            value = _document(column.model, value, labels, say)
        elif column.many and isinstance(value, str):
            value = _BETWEEN_NUMBERS.split(value)
        if column.kind in (Kind.WHOLE, Kind.NUMBER):
            with _labelled(labels).prefix_refusals():
                value = _numbers(column, value, say)
        document[name] = value
    return document


def _labelled(labels: tuple[Localizable, ...]) -> Location:
    return Location("", ("field",), lambda _keys: Joined(labels, " › "))


def _numbers(column: Column, value: Any, say: Language) -> Any:
    if isinstance(value, list):
        return [_numbers(column, each, say) for each in value]
    if not isinstance(value, str) or (means_nothing(value) and (column.optional or column.many)):
        return value
    if column.kind is Kind.WHOLE:
        return parse_whole(without_unit(value), say)
    return number_for_file(parse_number(without_unit(value), say))


def _heading(tables: BaseTables, section: Section, body: dict[str, Any]) -> str:
    """A new row's heading. A name in use is refused, since it would overwrite that row."""
    heading: str = body["name"]["de"]
    for row in tables.by_table()[section.name].values():
        if fold(heading) in map(fold, row.spellings):
            raise name_taken(truncate(heading), row)
    if body["name"]["en"] == heading:
        del body["name"]
    return heading
